// OpenCL C's mathematical functions for the native CPU device. Lowering sends each call of a function
// to `cpu.NAME.CODES`, where CODES has a letter for the type of each argument. It vectorises this
// code like a kernel's own, and calls the C library's functions in their vector forms.

#include <cstdint>

#define DEFINE(RESULT, NAME, CODES, ...)                                                           \
  [[clang::sycl_external]] RESULT cpu_##NAME(__VA_ARGS__) asm("cpu." #NAME "." CODES);             \
  RESULT cpu_##NAME(__VA_ARGS__)

#define LIBM(RESULT, NAME, SUFFIX, ...)                                                            \
  [[clang::sycl_external, gnu::const]] RESULT libm_##NAME(__VA_ARGS__) noexcept asm(#NAME SUFFIX);

#define FOR_EACH_REAL(DO, ...) DO(float, "f", "f", __VA_ARGS__) DO(double, "d", "", __VA_ARGS__)

#define DECLARE_UNARY(T, CODE, SUFFIX, NAME) LIBM(T, NAME, SUFFIX, T)
#define DECLARE_BINARY(T, CODE, SUFFIX, NAME) LIBM(T, NAME, SUFFIX, T, T)
#define UNARY_AS(T, CODE, SUFFIX, NAME, VALUE)                                                     \
  DEFINE(T, NAME, CODE, T x) { return VALUE; }
#define BINARY_AS(T, CODE, SUFFIX, NAME, VALUE)                                                    \
  DEFINE(T, NAME, CODE CODE, T x, T y) { return VALUE; }

#define UNARY(NAME, VALUE) FOR_EACH_REAL(UNARY_AS, NAME, VALUE)
#define BINARY(NAME, VALUE) FOR_EACH_REAL(BINARY_AS, NAME, VALUE)
#define LIBM_UNARY(NAME) FOR_EACH_REAL(DECLARE_UNARY, NAME) UNARY(NAME, libm_##NAME(x))
#define LIBM_BINARY(NAME) FOR_EACH_REAL(DECLARE_BINARY, NAME) BINARY(NAME, libm_##NAME(x, y))

// RefSYCL's own library has these for the host device. See builtins/host_math.hpp.
namespace sycl::detail::host_math {
[[clang::sycl_external, gnu::const]] double cospi(double) noexcept;
[[clang::sycl_external, gnu::const]] double sinpi(double) noexcept;
[[clang::sycl_external, gnu::const]] double tanpi(double) noexcept;
[[clang::sycl_external, gnu::const]] double cbrt(double) noexcept;
[[clang::sycl_external, gnu::const]] double lgamma(double) noexcept;
[[clang::sycl_external, gnu::const]] double rootn(double, int) noexcept;
} // namespace sycl::detail::host_math
namespace host_math = sycl::detail::host_math;

template <class T>
constexpr T pi = static_cast<T>(3.14159265358979323846);

// clang-format off
UNARY(ceil, __builtin_elementwise_ceil(x))
UNARY(fabs, __builtin_elementwise_abs(x))
UNARY(floor, __builtin_elementwise_floor(x))
UNARY(rint, __builtin_elementwise_rint(x))
UNARY(round, __builtin_elementwise_round(x))
UNARY(trunc, __builtin_elementwise_trunc(x))
UNARY(sqrt, __builtin_elementwise_sqrt(x))
UNARY(rsqrt, 1 / __builtin_elementwise_sqrt(x))
BINARY(copysign, __builtin_elementwise_copysign(x, y))
BINARY(fdim, x <= y ? 0 : x - y)

LIBM_UNARY(acos) LIBM_UNARY(acosh) LIBM_UNARY(asin) LIBM_UNARY(asinh) LIBM_UNARY(atan)
LIBM_UNARY(atanh) LIBM_UNARY(cos) LIBM_UNARY(cosh) LIBM_UNARY(erf) LIBM_UNARY(erfc) LIBM_UNARY(exp)
LIBM_UNARY(exp10) LIBM_UNARY(exp2) LIBM_UNARY(expm1) LIBM_UNARY(log) LIBM_UNARY(log10)
LIBM_UNARY(log1p) LIBM_UNARY(log2) LIBM_UNARY(logb) LIBM_UNARY(sin) LIBM_UNARY(sinh) LIBM_UNARY(tan)
LIBM_UNARY(tanh) LIBM_UNARY(tgamma)
LIBM_BINARY(atan2) LIBM_BINARY(fmod) LIBM_BINARY(hypot) LIBM_BINARY(nextafter) LIBM_BINARY(pow)
LIBM_BINARY(remainder)

UNARY(acospi, libm_acos(x) / pi<decltype(x)>)
UNARY(asinpi, libm_asin(x) / pi<decltype(x)>)
UNARY(atanpi, libm_atan(x) / pi<decltype(x)>)
BINARY(atan2pi, libm_atan2(x, y) / pi<decltype(x)>)
UNARY(cospi, host_math::cospi(x))
UNARY(sinpi, host_math::sinpi(x))
UNARY(tanpi, host_math::tanpi(x))
UNARY(cbrt, host_math::cbrt(x))
UNARY(lgamma, host_math::lgamma(x))
// clang-format on

/// exp(y * log(x)), which has no value where that product has none.
template <class T>
T real_power(T x, T y) {
  const bool is_infinite = __builtin_isinf(x);
  const bool has_none = !(x >= 0) | (y != y) | ((y == 0) & ((x == 0) | is_infinite)) | ((x == 1) & __builtin_isinf(y));
  const T power = cpu_pow(__builtin_elementwise_abs(x), y);
  return has_none ? __builtin_nan("") : power;
}
BINARY(powr, real_power(x, y))

#define WITH_OTHER_TYPES(T, CODE, SUFFIX, ...)                                                     \
  LIBM(T, ldexp, SUFFIX, T, int)                                                                   \
  LIBM(int, ilogb, SUFFIX, T)                                                                      \
  [[clang::sycl_external]] T libm_frexp(T, int*) noexcept asm("frexp" SUFFIX);                     \
  [[clang::sycl_external]] T libm_remquo(T, T, int*) noexcept asm("remquo" SUFFIX);                \
  DEFINE(T, fma, CODE CODE CODE, T a, T b, T c) { return __builtin_elementwise_fma(a, b, c); }     \
  DEFINE(T, mad, CODE CODE CODE, T a, T b, T c) { return a * b + c; }                              \
  DEFINE(T, ldexp, CODE "i", T x, int n) { return libm_ldexp(x, n); }                              \
  DEFINE(T, pown, CODE "i", T x, int n) { return libm_pow(double{x}, static_cast<double>(n)); }    \
  DEFINE(T, rootn, CODE "i", T x, int n) { return host_math::rootn(x, n); }                        \
  DEFINE(int, ilogb, CODE, T x) { return libm_ilogb(x); }                                          \
  DEFINE(T, frexp, CODE "Pi", T x, int [[clang::opencl_private]] * exponent) {                     \
    return libm_frexp(x, exponent);                                                                \
  }                                                                                                \
  DEFINE(T, remquo, CODE CODE "Pi", T x, T y, int [[clang::opencl_private]] * quotient) {          \
    return libm_remquo(x, y, quotient);                                                            \
  }                                                                                                \
  DEFINE(T, modf, CODE "P" CODE, T x, T [[clang::opencl_private]] * whole) {                       \
    *whole = cpu_trunc(x);                                                                         \
    return cpu_copysign(x == *whole ? 0 : x - *whole, x);                                          \
  }
FOR_EACH_REAL(WITH_OTHER_TYPES)

#define NATIVE(NAME)                                                                               \
  DEFINE(float, native_##NAME, "f", float x) { return cpu_##NAME(x); }
// clang-format off
NATIVE(cos) NATIVE(exp) NATIVE(exp2) NATIVE(exp10) NATIVE(log) NATIVE(log2) NATIVE(log10)
NATIVE(rsqrt) NATIVE(sin) NATIVE(sqrt) NATIVE(tan)
DEFINE(float, native_recip, "f", float x) { return 1 / x; }
DEFINE(float, native_divide, "ff", float x, float y) { return x / y; }
DEFINE(float, native_powr, "ff", float x, float y) { return cpu_pow(x, y); }
// clang-format on

#define HIGH_HALF(T, CODE, WIDE)                                                                   \
  DEFINE(T, mul_hi, CODE CODE, T x, T y) { return WIDE{x} * y >> 8 * sizeof(T); }
using signed_wide = _BitInt(128);
using unsigned_wide = unsigned _BitInt(128);
HIGH_HALF(std::int64_t, "l", signed_wide)
HIGH_HALF(std::uint64_t, "m", unsigned_wide)
