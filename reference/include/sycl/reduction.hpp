#pragma once

#include <sycl/accessor.hpp>
#include <sycl/buffer.hpp>
#include <sycl/detail/algorithm/reduction_variable.hpp>
#include <sycl/exception.hpp>
#include <sycl/known_identity.hpp>
#include <sycl/property_list.hpp>
#include <sycl/span.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl {

class handler;

namespace property::reduction {
/// Leaves the variable's original value out of the reduction.
/// @clause{reduction-initialize-to-identity}
struct initialize_to_identity {};
} // namespace property::reduction

template <>
struct is_property<property::reduction::initialize_to_identity> : std::true_type {};

namespace detail {

/// Keeps properties from being taken for the operation, where the operation converts to `T`.
template <class Argument>
concept properties_argument = std::is_same_v<Argument, property_list> || is_property_v<Argument>;

/// `identity` is one value or none.
/// @clause{reduction-overloads} @clause{reduction-given-identity}
template <class T, int Dimensions, std::size_t Extent, class Target, class Operation,
          class... Identity>
auto make_reduction(const Target& target, const Operation& operation,
                    const property_list& properties, const Identity&... identity) {
  constexpr bool given = sizeof...(Identity) != 0;
  // @clause{known-identity-specialised}
  if constexpr (!given && has_known_identity_v<Operation, T>) {
    return make_reduction<T, Dimensions, Extent>(target, operation, properties,
                                                 known_identity_v<Operation, T>);
  } else {
    const bool discards = properties.has_property<property::reduction::initialize_to_identity>();
    if (discards && !given)
      raise(errc::invalid, clause{"reduction-initialize-needs-identity"},
            "initialize_to_identity needs an identity, and none was given or is known");
    return reduction_variable<Target, T, Operation, given, Dimensions, Extent>{
        target, {operation, partial<T, !given>{identity...}}, discards};
  }
}

// @clause{reduction-buffer}
template <class T, int Dimensions, class Allocator>
accessor<T, Dimensions> reduction_target(buffer<T, Dimensions, Allocator>& variable,
                                         handler& group) {
  if (variable.size() != 1)
    raise(errc::invalid, clause{"reduction-buffer-one-element"},
          "the buffer of a reduction must have exactly one element");
  return {variable, group};
}

} // namespace detail

/// A reduction into the one element of a buffer.
/// @clause{reduction-result} @clause{reduction-buffer} @clause{reduction-no-identity}
/// @clause{reduction-any-type}
template <class T, int Dimensions, class Allocator, class BinaryOperation>
auto reduction(buffer<T, Dimensions, Allocator> variable, handler& group, BinaryOperation combiner,
               const property_list& properties = {}) {
  return detail::make_reduction<T, 0, 1>(detail::reduction_target(variable, group), combiner,
                                         properties);
}

/// Likewise, with the operation's identity. @clause{reduction-given-identity}
/// @clause{reduction-overloads}
template <class T, int Dimensions, class Allocator, class BinaryOperation>
  requires(!detail::properties_argument<BinaryOperation>)
auto reduction(buffer<T, Dimensions, Allocator> variable, handler& group,
               const std::type_identity_t<T>& identity, BinaryOperation combiner,
               const property_list& properties = {}) {
  return detail::make_reduction<T, 0, 1>(detail::reduction_target(variable, group), combiner,
                                         properties, identity);
}

/// A reduction into a variable in USM. @clause{reduction-result} @clause{reduction-no-identity}
template <class T, class BinaryOperation>
auto reduction(T* variable, BinaryOperation combiner, const property_list& properties = {}) {
  return detail::make_reduction<T, 0, 1>(variable, combiner, properties);
}

/// Likewise, with the operation's identity. @clause{reduction-given-identity}
template <class T, class BinaryOperation>
  requires(!detail::properties_argument<BinaryOperation>)
auto reduction(T* variable, const std::type_identity_t<T>& identity, BinaryOperation combiner,
               const property_list& properties = {}) {
  return detail::make_reduction<T, 0, 1>(variable, combiner, properties, identity);
}

/// A reduction into each variable of an array in USM. @clause{reduction-span}
template <class T, std::size_t Extent, class BinaryOperation>
  requires(Extent != dynamic_extent)
auto reduction(span<T, Extent> variables, BinaryOperation combiner,
               const property_list& properties = {}) {
  return detail::make_reduction<T, 1, Extent>(variables.data(), combiner, properties);
}

/// Likewise, with the operation's identity. @clause{reduction-given-identity}
template <class T, std::size_t Extent, class BinaryOperation>
  requires(Extent != dynamic_extent && !detail::properties_argument<BinaryOperation>)
auto reduction(span<T, Extent> variables, const std::type_identity_t<T>& identity,
               BinaryOperation combiner, const property_list& properties = {}) {
  return detail::make_reduction<T, 1, Extent>(variables.data(), combiner, properties, identity);
}

} // namespace sycl
