#pragma once

/// @file
/// The mathematical functions, but for those with a second result.

#include <sycl/builtins/device_math.hpp>
#include <sycl/builtins/generic.hpp>
#include <sycl/builtins/host_math.hpp>
#include <sycl/builtins/portable_math.hpp>
#include <sycl/detail/abi/device_intrinsics.hpp>

#include <cstdint>
#include <type_traits>

// Where a function comes from on the host: the C library, through the compiler's built-in of that
// name, or host_math.hpp. Either is OpenCL C's function on a device, which a mended function
// reaches through device_math.hpp. `suffix` is that of the C function for type T.
#ifdef __SYCL_DEVICE_ONLY__
// @clause{builtin-host-and-device} @clause{math-precision-opencl} @clause{math-precision-float}
// @clause{math-precision-double} @clause{math-special-values}
#define REFSYCL_LIBM(T, suffix, name, ...) __refsycl_ocl_##name<T>(__VA_ARGS__)
#define REFSYCL_HOST_MATH REFSYCL_LIBM
#define REFSYCL_MENDED(T, suffix, name, ...) detail::device_math::name(__VA_ARGS__)
#else
// @clause{builtin-host-and-device} @clause{math-precision-float} @clause{math-precision-double}
// @clause{math-special-values} @clause{math-exact}
#define REFSYCL_LIBM(T, suffix, name, ...) __builtin_##name##suffix(__VA_ARGS__)
#define REFSYCL_HOST_MATH(T, suffix, name, ...) static_cast<T>(detail::host_math::name(__VA_ARGS__))
#define REFSYCL_MENDED REFSYCL_HOST_MATH
#endif

#define REFSYCL_REAL_POWER(T, suffix, name, x, y)                                                  \
  (REFSYCL_EXPECT(x >= 0, clause{"math-powr-negative"}, "the base of powr is negative or a NaN"),  \
   REFSYCL_HOST_MATH(T, suffix, name, x, y))

// @clause{math-overloads} @clause{math-precision-half} @clause{math-trigonometric}
// @clause{math-exponential} @clause{math-powers} @clause{math-error-and-gamma}
// @clause{math-whole-numbers} @clause{math-precision-float} @clause{math-precision-double}
// @clause{math-special-values}
#define REFSYCL_UNARY(name, SOURCE)                                                                \
  REFSYCL_DEVICE_FUNCTION(name)                                                                    \
  namespace sycl {                                                                                 \
  inline float name(float x) noexcept { return SOURCE(float, f, name, x); }                        \
  inline double name(double x) noexcept { return SOURCE(double, , name, x); }                      \
  inline half name(half x) noexcept { return name(static_cast<float>(x)); }                        \
  REFSYCL_ELEMENTWISE_1(name, floating_elements, sycl)                                             \
  }

// @clause{math-overloads} @clause{math-powers} @clause{math-remainders}
#define REFSYCL_BINARY(name, SOURCE)                                                               \
  REFSYCL_DEVICE_FUNCTION(name)                                                                    \
  namespace sycl {                                                                                 \
  inline float name(float x, float y) noexcept { return SOURCE(float, f, name, x, y); }            \
  inline double name(double x, double y) noexcept { return SOURCE(double, , name, x, y); }         \
  inline half name(half x, half y) noexcept {                                                      \
    return name(static_cast<float>(x), static_cast<float>(y));                                     \
  }                                                                                                \
  REFSYCL_ELEMENTWISE_2(name, floating_elements, sycl)                                             \
  }

// @clause{math-integer-argument}
#define REFSYCL_WITH_INT(name, SOURCE)                                                             \
  REFSYCL_DEVICE_FUNCTION(name)                                                                    \
  namespace sycl {                                                                                 \
  inline float name(float x, int n) noexcept { return SOURCE(float, f, name, x, n); }              \
  inline double name(double x, int n) noexcept { return SOURCE(double, , name, x, n); }            \
  inline half name(half x, int n) noexcept { return name(static_cast<float>(x), n); }              \
  template <detail::floating_elements X, detail::shaped_like<X, int> Integers>                     \
  detail::result_t<X> name(X x, Integers n) {                                                      \
    REFSYCL_EACH_ELEMENT(detail::result_t<X>, sycl::name(x[at], n[at]));                           \
  }                                                                                                \
  }

#define REFSYCL_PORTABLE_BINARY(name)                                                              \
  namespace sycl {                                                                                 \
  inline float name(float x, float y) noexcept { return detail::portable_math::name(x, y); }       \
  inline double name(double x, double y) noexcept { return detail::portable_math::name(x, y); }    \
  inline half name(half x, half y) noexcept { return detail::portable_math::name(x, y); }          \
  REFSYCL_ELEMENTWISE_2(name, floating_elements, sycl)                                             \
  }

// @clause{math-fma}
#define REFSYCL_TERNARY(name, SOURCE)                                                              \
  REFSYCL_DEVICE_FUNCTION(name)                                                                    \
  namespace sycl {                                                                                 \
  inline float name(float a, float b, float c) noexcept {                                          \
    return SOURCE(float, f, name, a, b, c);                                                        \
  }                                                                                                \
  inline double name(double a, double b, double c) noexcept {                                      \
    return SOURCE(double, , name, a, b, c);                                                        \
  }                                                                                                \
  inline half name(half a, half b, half c) noexcept {                                              \
    return detail::portable_math::fma(a, b, c);                                                    \
  }                                                                                                \
  REFSYCL_ELEMENTWISE_3(name, floating_elements, sycl)                                             \
  }

REFSYCL_UNARY(acos, REFSYCL_LIBM)
REFSYCL_UNARY(acosh, REFSYCL_LIBM)
REFSYCL_UNARY(acospi, REFSYCL_HOST_MATH)
REFSYCL_UNARY(asin, REFSYCL_LIBM)
REFSYCL_UNARY(asinh, REFSYCL_LIBM)
REFSYCL_UNARY(asinpi, REFSYCL_HOST_MATH)
REFSYCL_UNARY(atan, REFSYCL_LIBM)
REFSYCL_UNARY(atanh, REFSYCL_LIBM)
REFSYCL_UNARY(atanpi, REFSYCL_MENDED)
REFSYCL_UNARY(cbrt, REFSYCL_HOST_MATH)
REFSYCL_UNARY(ceil, REFSYCL_LIBM)
REFSYCL_UNARY(cos, REFSYCL_LIBM)
REFSYCL_UNARY(cosh, REFSYCL_LIBM)
REFSYCL_UNARY(cospi, REFSYCL_MENDED)
REFSYCL_UNARY(erf, REFSYCL_LIBM)
REFSYCL_UNARY(erfc, REFSYCL_LIBM)
REFSYCL_UNARY(exp, REFSYCL_LIBM)
REFSYCL_UNARY(exp2, REFSYCL_LIBM)
REFSYCL_UNARY(exp10, REFSYCL_LIBM)
REFSYCL_UNARY(expm1, REFSYCL_LIBM)
REFSYCL_UNARY(fabs, REFSYCL_LIBM)
REFSYCL_UNARY(floor, REFSYCL_LIBM)
REFSYCL_UNARY(lgamma, REFSYCL_HOST_MATH)
REFSYCL_UNARY(log, REFSYCL_LIBM)
REFSYCL_UNARY(log2, REFSYCL_LIBM)
REFSYCL_UNARY(log10, REFSYCL_LIBM)
REFSYCL_UNARY(log1p, REFSYCL_LIBM)
REFSYCL_UNARY(logb, REFSYCL_LIBM)
// @clause{math-rounding-ties}
REFSYCL_UNARY(rint, REFSYCL_LIBM)
// @clause{math-rounding-ties}
REFSYCL_UNARY(round, REFSYCL_LIBM)
REFSYCL_UNARY(rsqrt, REFSYCL_HOST_MATH)
REFSYCL_UNARY(sin, REFSYCL_LIBM)
REFSYCL_UNARY(sinh, REFSYCL_LIBM)
REFSYCL_UNARY(sinpi, REFSYCL_MENDED)
REFSYCL_UNARY(sqrt, REFSYCL_HOST_MATH)
REFSYCL_UNARY(tan, REFSYCL_LIBM)
REFSYCL_UNARY(tanh, REFSYCL_LIBM)
REFSYCL_UNARY(tanpi, REFSYCL_MENDED)
REFSYCL_UNARY(tgamma, REFSYCL_LIBM)
REFSYCL_UNARY(trunc, REFSYCL_LIBM)

REFSYCL_BINARY(atan2, REFSYCL_LIBM)
REFSYCL_BINARY(atan2pi, REFSYCL_HOST_MATH)
REFSYCL_BINARY(copysign, REFSYCL_LIBM)
// @clause{math-remainders}
REFSYCL_BINARY(fmod, REFSYCL_LIBM)
REFSYCL_BINARY(hypot, REFSYCL_LIBM)
REFSYCL_BINARY(pow, REFSYCL_LIBM)
REFSYCL_BINARY(powr, REFSYCL_REAL_POWER)
// @clause{math-remainders}
REFSYCL_BINARY(remainder, REFSYCL_LIBM)

REFSYCL_PORTABLE_BINARY(fdim)
REFSYCL_PORTABLE_BINARY(fmax)
REFSYCL_PORTABLE_BINARY(fmin)
REFSYCL_PORTABLE_BINARY(maxmag)
REFSYCL_PORTABLE_BINARY(minmag)
REFSYCL_PORTABLE_BINARY(nextafter)

REFSYCL_WITH_INT(ldexp, REFSYCL_LIBM)
REFSYCL_WITH_INT(pown, REFSYCL_HOST_MATH)
REFSYCL_WITH_INT(rootn, REFSYCL_HOST_MATH)

REFSYCL_TERNARY(fma, REFSYCL_LIBM)
// @clause{math-mad}
REFSYCL_TERNARY(mad, REFSYCL_HOST_MATH)

REFSYCL_DEVICE_FUNCTION(ilogb)

namespace sycl {

// @clause{math-scalar-argument}
REFSYCL_ELEMENTWISE_WITH_SCALAR(fmax, floating_elements, detail::scalar_t<X>, sycl)
REFSYCL_ELEMENTWISE_WITH_SCALAR(fmin, floating_elements, detail::scalar_t<X>, sycl)
REFSYCL_ELEMENTWISE_WITH_SCALAR(ldexp, floating_elements, int, sycl)

/// The exponent of `x`, as if it were normalised. @clause{math-ilogb}
inline int ilogb(float x) noexcept { return REFSYCL_LIBM(int, f, ilogb, x); }
// @clause{math-ilogb}
inline int ilogb(double x) noexcept { return REFSYCL_LIBM(int, , ilogb, x); }
// @clause{math-ilogb}
inline int ilogb(half x) noexcept { return ilogb(static_cast<float>(x)); }
// @clause{math-ilogb}
template <detail::floating_elements X>
auto ilogb(X x) {
  using Result = detail::reshaped_t<X, int>;
  REFSYCL_EACH_ELEMENT(Result, sycl::ilogb(x[at]));
}

/// A quiet NaN as wide as `nancode`, which it carries in its significand. @clause{math-nan}
inline float nan(std::uint32_t nancode) noexcept {
  return detail::portable_math::nan<float>(nancode);
}
// @clause{math-nan}
inline double nan(std::uint64_t nancode) noexcept {
  return detail::portable_math::nan<double>(nancode);
}
// @clause{math-nan}
inline half nan(std::uint16_t nancode) noexcept {
  return detail::portable_math::nan<half>(nancode);
}
template <detail::non_scalar X>
  requires detail::one_of<detail::scalar_t<X>, std::uint16_t, std::uint32_t, std::uint64_t>
auto nan(X nancode) {
  using Result = detail::reshaped_t<X, decltype(sycl::nan(nancode[0]))>;
  REFSYCL_EACH_ELEMENT(Result, sycl::nan(nancode[at]));
}

} // namespace sycl

#undef REFSYCL_TERNARY
#undef REFSYCL_PORTABLE_BINARY
#undef REFSYCL_WITH_INT
#undef REFSYCL_BINARY
#undef REFSYCL_UNARY
#undef REFSYCL_REAL_POWER
#undef REFSYCL_MENDED
#undef REFSYCL_HOST_MATH
#undef REFSYCL_LIBM
