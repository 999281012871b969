#pragma once

#include <sycl/functional.hpp>
#include <sycl/half.hpp>

#include <concepts>
#include <functional>
#include <limits>
#include <type_traits>

namespace sycl {
namespace detail {

template <class Operation, class T, template <class> class... Families>
concept operation_of =
    ((std::same_as<Operation, Families<T>> || std::same_as<Operation, Families<void>>) || ...);

// The standard library's function objects count too, since programs use them for SYCL's.
// @clause{reducer-standard-operations}
template <class Operation, class T>
concept sum_of = operation_of<Operation, T, plus, std::plus>;
template <class Operation, class T>
concept product_of = operation_of<Operation, T, multiplies, std::multiplies>;
template <class Operation, class T>
concept bit_and_of = operation_of<Operation, T, bit_and, std::bit_and>;
template <class Operation, class T>
concept bit_or_of = operation_of<Operation, T, bit_or, std::bit_or>;
template <class Operation, class T>
concept bit_xor_of = operation_of<Operation, T, bit_xor, std::bit_xor>;

/// The identity of `Operation` on `T`, whose elements are of type `Element`; void if none is known.
/// @clause{known-identity} @clause{known-identity-others}
template <class Operation, class T, class Element = T>
constexpr auto find_identity() {
  using limits = std::numeric_limits<Element>;
  constexpr bool integer = std::is_integral_v<Element>, boolean = std::is_same_v<Element, bool>;
  // @clause{group-algorithm-vectors}
  if constexpr (non_scalar<Element>)
    return find_identity<Operation, T, element_t<Element>>();
  else if constexpr (!std::is_arithmetic_v<Element> && !fractional<Element>)
    return;
  else if constexpr (sum_of<Operation, T> ||
                     (integer && (bit_or_of<Operation, T> || bit_xor_of<Operation, T>)) ||
                     (boolean && operation_of<Operation, T, logical_or, std::logical_or>))
    return T(Element(0));
  else if constexpr (product_of<Operation, T> ||
                     (boolean && operation_of<Operation, T, logical_and, std::logical_and>))
    return T(Element(1));
  else if constexpr (integer && bit_and_of<Operation, T>)
    return T(Element(-1));
  else if constexpr (operation_of<Operation, T, minimum>)
    return T(integer ? limits::max() : limits::infinity());
  else if constexpr (integer && operation_of<Operation, T, maximum>)
    return T(limits::lowest());
  else if constexpr (operation_of<Operation, T, maximum>)
    return T(-limits::infinity());
}

template <class Operation, class T>
concept identity_is_known = !std::is_void_v<decltype(find_identity<Operation, T>())>;

template <class Operation, class T>
struct identity_value {};
template <class Operation, class T>
  requires identity_is_known<Operation, T>
struct identity_value<Operation, T> {
  // @clause{known-identity-traits}
  static constexpr T value = find_identity<Operation, T>();
};

} // namespace detail

/// Has a member `value`, the identity of the operation, if that is known. A program may specialise
/// it for its own types. @clause{known-identity} @clause{known-identity-specialised}
/// @clause{known-identity-traits} @clause{known-identity-others}
template <class BinaryOperation, class AccumulatorT>
struct known_identity
    : detail::identity_value<std::remove_cv_t<BinaryOperation>, std::remove_cv_t<AccumulatorT>> {};

template <class BinaryOperation, class AccumulatorT>
inline constexpr AccumulatorT known_identity_v =
    known_identity<BinaryOperation, AccumulatorT>::value;

/// Whether `known_identity` has a value. @clause{known-identity}
template <class BinaryOperation, class AccumulatorT>
    struct has_known_identity : std::bool_constant < requires {
  known_identity<BinaryOperation, AccumulatorT>::value;
}>{};

template <class BinaryOperation, class AccumulatorT>
inline constexpr bool has_known_identity_v =
    has_known_identity<BinaryOperation, AccumulatorT>::value;

} // namespace sycl
