#pragma once

// The operators of vec, marray and swizzles.
//
// They are templates in a namespace of their own, which argument-dependent lookup reaches through
// the base class `elementwise`. That makes them as hidden as friends, and costs nothing when a new
// vector type is instantiated.

#include <sycl/detail/vector/elements.hpp>
#include <sycl/half.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl::detail::operators {

/// Gives a class the element-wise operators. They compute a `Value`, and those that assign take
/// their left operand as a `Target`, which is a reference, or `void` for a read-only class.
/// @clause{swizzle-lookup}
template <typename Value, typename Target>
struct elementwise {
  using evaluated_type = Value;
  using target_type = Target;
};

template <typename X>
using target_t = typename std::remove_cvref_t<X>::target_type;

template <typename X>
using value_t = evaluated_t<std::remove_cvref_t<X>>;

template <typename X>
concept assignable = std::is_convertible_v<X, target_t<X>> && std::is_reference_v<target_t<X>>;

/// Finds the type in which a binary operator works; has no `type` if the operands do not match.
template <typename Left, typename Right>
struct common {};

/// Whether `X` gives an operator its type, with `Other` as an equal or as a scalar.
/// @clause{vec-scalar-converted} @clause{swizzle-operator-availability}
/// @clause{swizzle-scalar-swizzle}
template <typename X, typename Other>
concept governs = non_scalar<X> && operand_of<Other, evaluated_t<X>>;

template <typename Left, typename Right>
  requires governs<Left, Right>
struct common<Left, Right> {
  using type = evaluated_t<Left>;
};

template <typename Left, typename Right>
  requires(!governs<Left, Right>) && governs<Right, Left>
struct common<Left, Right> {
  using type = evaluated_t<Right>;
};

// Which element types have which operators. An marray may hold a user's numeric type, so these
// name the types that are left out.
template <typename Value>
concept comparable = true;
// @clause{vec-operator-availability}
template <typename Value>
concept arithmetic = !std::is_same_v<element_t<Value>, std::byte>;
// @clause{vec-operator-availability} @clause{marray-operator-availability}
// @clause{marray-numeric-type} @clause{swizzle-operator-availability}
template <typename Value>
concept bitwise = !fractional<element_t<Value>>;
template <typename Value>
concept integral = arithmetic<Value> && bitwise<Value>;
// @clause{vec-operator-availability}
template <typename Value>
concept steppable = arithmetic<Value> && !std::is_same_v<element_t<Value>, bool>;

/// The type in which elements are combined. Left to the integral promotions, the product of two
/// `unsigned short` would overflow an `int`.
template <typename T>
using promoted_t = std::conditional_t<std::is_same_v<T, unsigned short> || std::is_same_v<T, bool>,
                                      unsigned, const T&>;

/// `ELEMENT` turns the outcome of the scalar operator into an element of the `Result`.
/// @clause{vec-arithmetic} @clause{marray-arithmetic} @clause{swizzle-operators}
/// @clause{vec-scalar-operand} @clause{marray-comparison} @clause{vec-logical}
#define REFSYCL_BINARY(op, category, Result, ELEMENT)                                              \
  template <typename Left, typename Right, category Value = typename common<Left, Right>::type>    \
  constexpr Result operator op(const Left& lhs, const Right& rhs) {                                \
    using operand = promoted_t<element_t<Value>>;                                                  \
    const Value& left = detail::evaluate<Value>(lhs);                                              \
    const Value& right = detail::evaluate<Value>(rhs);                                             \
    Result result{};                                                                               \
    for (int at = 0; at < shape<Value>::elements; ++at) {                                          \
      const auto outcome = static_cast<operand>(left[at]) op static_cast<operand>(right[at]);      \
      result[at] = static_cast<element_t<Result>>(ELEMENT);                                        \
    }                                                                                              \
    return result;                                                                                 \
  }

// @clause{vec-arithmetic} @clause{marray-arithmetic} @clause{swizzle-operators}
// @clause{vec-logical}
#define REFSYCL_UNARY(op, category, Result, ELEMENT)                                               \
  template <typename X, category Value = evaluated_t<X>>                                           \
  constexpr Result operator op(const X& x) {                                                       \
    Result result{};                                                                               \
    for (int at = 0; at < shape<Value>::elements; ++at) {                                          \
      const auto outcome = op static_cast<promoted_t<element_t<Value>>>(x[at]);                    \
      result[at] = static_cast<element_t<Result>>(ELEMENT);                                        \
    }                                                                                              \
    return result;                                                                                 \
  }

/// The right side is evaluated before any element is written, so the two sides may overlap.
/// @clause{vec-compound-assignment} @clause{marray-compound-assignment}
/// @clause{swizzle-compound-assignment}
#define REFSYCL_COMPUTING(op, category)                                                            \
  REFSYCL_BINARY(op, category, Value, outcome)                                                     \
  template <assignable Left, category Value = value_t<Left>, operand_of<Value> Right = Value>      \
  constexpr target_t<Left> operator op## = (Left && lhs, const Right& rhs) {                       \
    target_t<Left> target = lhs;                                                                   \
    return target = detail::evaluate<Value>(target) op detail::evaluate<Value>(rhs);               \
  }

// @clause{vec-comparison} @clause{vec-logical} @clause{vec-logical-true} @clause{marray-comparison}
#define REFSYCL_TESTING(op, category) REFSYCL_BINARY(op, category, mask_t<Value>, outcome ? -1 : 0)

// @clause{vec-compound-assignment} @clause{marray-compound-assignment}
// @clause{swizzle-compound-assignment}
#define REFSYCL_STEPPING(op)                                                                       \
  template <assignable X, steppable Value = value_t<X>>                                            \
  constexpr target_t<X> operator op(X&& x) {                                                       \
    target_t<X> target = x;                                                                        \
    for (int at = 0; at < shape<Value>::elements; ++at) op target[at];                             \
    return target;                                                                                 \
  }                                                                                                \
  template <assignable X, steppable Value = value_t<X>>                                            \
  constexpr Value operator op(X&& x, int) {                                                        \
    const Value before = x;                                                                        \
    op x;                                                                                          \
    return before;                                                                                 \
  }

REFSYCL_COMPUTING(+, arithmetic)
REFSYCL_COMPUTING(-, arithmetic)
REFSYCL_COMPUTING(*, arithmetic)
REFSYCL_COMPUTING(/, arithmetic)
REFSYCL_COMPUTING(%, integral)
REFSYCL_COMPUTING(<<, integral)
REFSYCL_COMPUTING(>>, integral)
REFSYCL_COMPUTING(&, bitwise)
REFSYCL_COMPUTING(|, bitwise)
REFSYCL_COMPUTING(^, bitwise)

REFSYCL_TESTING(&&, arithmetic)
REFSYCL_TESTING(||, arithmetic)
REFSYCL_TESTING(==, comparable)
REFSYCL_TESTING(!=, comparable)
REFSYCL_TESTING(<, comparable)
REFSYCL_TESTING(>, comparable)
REFSYCL_TESTING(<=, comparable)
REFSYCL_TESTING(>=, comparable)

REFSYCL_UNARY(+, arithmetic, Value, outcome)
REFSYCL_UNARY(-, arithmetic, Value, outcome)
REFSYCL_UNARY(~, bitwise, Value, outcome)
REFSYCL_UNARY(!, arithmetic, mask_t<Value>, outcome ? -1 : 0)

REFSYCL_STEPPING(++)
REFSYCL_STEPPING(--)

#undef REFSYCL_STEPPING
#undef REFSYCL_TESTING
#undef REFSYCL_COMPUTING
#undef REFSYCL_UNARY
#undef REFSYCL_BINARY

} // namespace sycl::detail::operators
