#pragma once

// The mathematical functions that deliver a second result through a pointer. All are exact
// combinations of the other functions, so no pointer reaches a device's library.

#include <sycl/access.hpp>
#include <sycl/builtins/generic.hpp>
#include <sycl/builtins/math.hpp>

#include <limits>
#include <type_traits>

namespace sycl {
namespace detail {

template <typename Pointer, typename T>
inline constexpr bool can_write = std::is_same_v<Pointer, T*>;

template <typename T, access::address_space Space, access::decorated Decorated>
inline constexpr bool can_write<multi_ptr<T, Space, Decorated>, T> =
    Space != access::address_space::constant_space;

/// A plain pointer to `T`, or a `multi_ptr` to `T` in writable memory. @clause{math-output-pointer}
template <typename Pointer, typename T>
concept output_pointer = can_write<Pointer, T>;

/// The result of a function, and what it writes through its pointer.
template <typename T, typename Output>
struct two_results {
  T value;
  Output output;
};

namespace with_output {

using portable_math::is_finite;
using portable_math::is_nan;

/// @clause{math-modf} @clause{math-output-special}
template <typename T>
two_results<T, T> modf(T x) {
  const T whole = sycl::trunc(x);
  return {sycl::copysign(x == whole ? T(0) : x - whole, x), whole};
}

/// @clause{math-fract} @clause{math-fract-special}
template <typename T>
two_results<T, T> fract(T x) {
  const T whole = sycl::floor(x);
  if (is_nan(x)) return {x, x};
  if (x == 0 || !is_finite(x)) return {sycl::copysign(T(0), x), whole};
  return {sycl::fmin(x - whole, 1 - std::numeric_limits<T>::epsilon() / 2), whole};
}

/// @clause{math-frexp}
template <typename T>
two_results<T, int> frexp(T x) {
  // @clause{math-output-special}
  if (x == 0 || !is_finite(x)) return {x, 0};
  const int exponent = sycl::ilogb(x) + 1;
  return {sycl::ldexp(x, -exponent), exponent};
}

/// @clause{math-lgamma-r}
template <typename T>
two_results<T, int> lgamma_r(T x) {
  // Below zero the gamma function changes sign at every integer, and is negative on (-1, 0).
  const bool negative = x == 0 ? to_bits(x) != 0 : x < 0 && sycl::fmod(x, T(2)) > -1;
  return {sycl::lgamma(x), negative ? -1 : 1};
}

/// @clause{math-sincos}
template <typename T>
two_results<T, T> sincos(T x) {
  return {sycl::sin(x), sycl::cos(x)};
}

/// @clause{math-remquo}
template <typename T>
two_results<T, int> remquo(T x, T y) {
  const T remainder = sycl::remainder(x, y);
  if (is_nan(remainder)) return {remainder, 0};
  // Taking away a multiple of 128 y is exact, and keeps the seven bits that are wanted.
  using wide = widened_t<T>;
  const wide divisor = sycl::fabs(y);
  const wide dividend = sycl::fmod(static_cast<wide>(sycl::fabs(x)), 128 * divisor);
  const wide excess = x < 0 ? -remainder : remainder;
  const int quotient = static_cast<int>(sycl::rint(dividend / divisor - excess / divisor)) & 127;
  return {remainder, (x < 0) == (y < 0) ? quotient : -quotient};
}

/// Writes the second result, and returns the first.
template <typename T, typename Output, typename Pointer>
T deliver(two_results<T, Output> results, Pointer pointer) {
  *pointer = results.output;
  return results.value;
}

} // namespace with_output
} // namespace detail

/// The body of an overload for non-scalars. It writes all elements of the output together.
#define REFSYCL_DELIVER_ELEMENTS(name, Output, ...)                                                \
  detail::two_results<detail::result_t<X>, detail::reshaped_t<X, Output>> results{};               \
  for (int at = 0; at < detail::generic<X>::elements; ++at) {                                      \
    results.value[at] = sycl::name(__VA_ARGS__, &results.output[at]);                              \
  }                                                                                                \
  return detail::with_output::deliver(results, output)

/// `OUTPUT(T)` is the type of the second result for an argument of type `T`.
#define REFSYCL_SCALAR(name, T, OUTPUT)                                                            \
  template <detail::output_pointer<OUTPUT(T)> Ptr>                                                 \
  T name(T x, Ptr output) {                                                                        \
    return detail::with_output::deliver(detail::with_output::name(x), output);                     \
  }
#define REFSYCL_WITH_OUTPUT(name, OUTPUT)                                                          \
  REFSYCL_SCALAR(name, float, OUTPUT)                                                              \
  REFSYCL_SCALAR(name, double, OUTPUT)                                                             \
  REFSYCL_SCALAR(name, half, OUTPUT)                                                               \
  template <detail::floating_elements X,                                                           \
            detail::output_pointer<detail::reshaped_t<X, OUTPUT(detail::scalar_t<X>)>> Ptr>        \
  detail::result_t<X> name(X x, Ptr output) {                                                      \
    REFSYCL_DELIVER_ELEMENTS(name, OUTPUT(detail::scalar_t<X>), x[at]);                            \
  }
#define REFSYCL_SAME(T) T
#define REFSYCL_INT(T) int

REFSYCL_WITH_OUTPUT(fract, REFSYCL_SAME)
REFSYCL_WITH_OUTPUT(frexp, REFSYCL_INT)
REFSYCL_WITH_OUTPUT(lgamma_r, REFSYCL_INT)
REFSYCL_WITH_OUTPUT(modf, REFSYCL_SAME)
REFSYCL_WITH_OUTPUT(sincos, REFSYCL_SAME)

#define REFSYCL_REMQUO(T)                                                                          \
  template <detail::output_pointer<int> Ptr>                                                       \
  T remquo(T x, T y, Ptr output) {                                                                 \
    return detail::with_output::deliver(detail::with_output::remquo(x, y), output);                \
  }
REFSYCL_REMQUO(float)
REFSYCL_REMQUO(double)
REFSYCL_REMQUO(half)
template <detail::floating_elements X, detail::shaped_like<X> Y,
          detail::output_pointer<detail::reshaped_t<X, int>> Ptr>
detail::result_t<X> remquo(X x, Y y, Ptr output) {
  REFSYCL_DELIVER_ELEMENTS(remquo, int, x[at], y[at]);
}

#undef REFSYCL_REMQUO
#undef REFSYCL_INT
#undef REFSYCL_SAME
#undef REFSYCL_WITH_OUTPUT
#undef REFSYCL_SCALAR
#undef REFSYCL_DELIVER_ELEMENTS

} // namespace sycl
