#pragma once

// The common functions. min, max and clamp serve integers too.

#include <sycl/builtins/generic.hpp>
#include <sycl/builtins/portable_math.hpp>

namespace sycl {
namespace detail::common_math {

/// The precondition of `min` and `max`. @clause{common-min-max-finite}
template <typename T>
bool can_compare([[maybe_unused]] T x, [[maybe_unused]] T y) {
  if constexpr (floating<T>) return portable_math::is_finite(x) && portable_math::is_finite(y);
  return true;
}

/// @clause{common-min-max} @clause{integer-min-max}
template <typename T>
T max(T x, T y) {
  REFSYCL_EXPECT(common_math::can_compare(x, y), clause{"common-min-max-finite"},
                 "max is given an infinity or a NaN");
  return x < y ? y : x;
}

/// @clause{common-min-max} @clause{integer-min-max}
template <typename T>
T min(T x, T y) {
  REFSYCL_EXPECT(common_math::can_compare(x, y), clause{"common-min-max-finite"},
                 "min is given an infinity or a NaN");
  return y < x ? y : x;
}

/// @clause{common-clamp} @clause{integer-min-max}
template <typename T>
T clamp(T x, T minval, T maxval) {
  if constexpr (floating<T>) {
    REFSYCL_EXPECT(minval <= maxval, clause{"common-clamp-bounds"},
                   "the bounds of clamp are not in order");
    return portable_math::fmin(portable_math::fmax(x, minval), maxval);
  } else {
    REFSYCL_EXPECT(minval <= maxval, clause{"integer-clamp-bounds"},
                   "the bounds of clamp are not in order");
    return common_math::min(common_math::max(x, minval), maxval);
  }
}

/// @clause{common-angles} @clause{common-angles-precision}
template <typename T>
T degrees(T angle) {
  constexpr auto per_radian = static_cast<widened_t<T>>(57.295779513082320877);
  return angle * per_radian;
}

/// @clause{common-angles}
template <typename T>
T radians(T angle) {
  constexpr auto per_degree = static_cast<widened_t<T>>(0.017453292519943295769);
  return angle * per_degree;
}

/// @clause{common-mix}
template <typename T>
T mix(T x, T y, T a) {
  REFSYCL_EXPECT(a >= 0 && a <= 1, clause{"common-mix-weight"},
                 "the weight of mix is not between 0 and 1");
  return x + (y - x) * a;
}

/// @clause{common-step}
template <typename T>
T step(T edge, T x) {
  return x < edge ? T(0) : T(1);
}

/// @clause{common-smoothstep}
template <typename T>
T smoothstep(T edge0, T edge1, T x) {
  REFSYCL_EXPECT(edge0 < edge1 && !portable_math::is_nan(x), clause{"common-smoothstep-edges"},
                 "smoothstep is given edges that are not in order, or a NaN");
  const T t = common_math::clamp((x - edge0) / (edge1 - edge0), T(0), T(1));
  return t * t * (3 - 2 * t);
}

/// @clause{common-sign}
template <typename T>
T sign(T x) {
  if (x > 0) return T(1);
  if (x < 0) return T(-1);
  return x == 0 ? x : T(0);
}

} // namespace detail::common_math

REFSYCL_ELEMENTWISE_2(max, generic_number, detail::common_math)
REFSYCL_ELEMENTWISE_2(min, generic_number, detail::common_math)
REFSYCL_ELEMENTWISE_3(clamp, generic_number, detail::common_math)
REFSYCL_ELEMENTWISE_1(degrees, generic_floating, detail::common_math)
REFSYCL_ELEMENTWISE_1(radians, generic_floating, detail::common_math)
REFSYCL_ELEMENTWISE_1(sign, generic_floating, detail::common_math)
REFSYCL_ELEMENTWISE_2(step, generic_floating, detail::common_math)
REFSYCL_ELEMENTWISE_3(mix, generic_floating, detail::common_math)
REFSYCL_ELEMENTWISE_3(smoothstep, generic_floating, detail::common_math)

/// @name Overloads in which a scalar serves every element
/// @clause{common-scalar-arguments} @clause{integer-scalar-arguments}
/// @{
REFSYCL_ELEMENTWISE_WITH_SCALAR(max, number_elements, detail::scalar_t<X>, detail::common_math)
REFSYCL_ELEMENTWISE_WITH_SCALAR(min, number_elements, detail::scalar_t<X>, detail::common_math)

template <detail::number_elements X>
detail::result_t<X> clamp(X x, detail::scalar_t<X> minval, detail::scalar_t<X> maxval) {
  REFSYCL_EACH_ELEMENT(detail::result_t<X>, detail::common_math::clamp(x[at], minval, maxval));
}

template <detail::floating_elements X, detail::shaped_like<X> Y>
detail::result_t<X> mix(X x, Y y, detail::scalar_t<X> a) {
  REFSYCL_EACH_ELEMENT(detail::result_t<X>, detail::common_math::mix(x[at], y[at], a));
}

template <detail::floating_elements X>
detail::result_t<X> step(detail::scalar_t<X> edge, X x) {
  REFSYCL_EACH_ELEMENT(detail::result_t<X>, detail::common_math::step(edge, x[at]));
}

template <detail::floating_elements X>
detail::result_t<X> smoothstep(detail::scalar_t<X> edge0, detail::scalar_t<X> edge1, X x) {
  REFSYCL_EACH_ELEMENT(detail::result_t<X>, detail::common_math::smoothstep(edge0, edge1, x[at]));
}
/// @}

} // namespace sycl
