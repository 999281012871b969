// OpenCL C's mathematical functions for the native CPU device. Lowering sends each call of a
// function to `cpu.NAME.CODES`, where CODES has a letter for the type of each argument. It
// vectorises this code like a kernel's own, and calls the C library's functions in their vector
// forms.

#include "elementary.hpp"

extern "C" {
/// Lowering makes it a constant for each processor.
[[clang::sycl_external, gnu::const]] bool __refsycl_has_fma() noexcept;
/// 1 / √x to 11 bits, for a positive normal `x`.
[[clang::sycl_external, gnu::const]] float __refsycl_rsqrt_estimate(float x) noexcept;
}

/// Every lane computes `quick`, which costs less than to choose between two ways.
template <class T, class Slow>
T mended(T quick, bool is_right, const Slow& slow) {
  if (__builtin_expect(!is_right, false)) quick = slow();
  return quick;
}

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
/// The function of elementary.hpp, or the C library's for arguments that are not `USUAL`.
#define INLINE_OR_LIBM(NAME, USUAL, ...)                                                           \
  (__refsycl_has_fma()                                                                             \
       ? mended(elementary::NAME(__VA_ARGS__), USUAL, [&] { return libm_##NAME(__VA_ARGS__); })    \
       : libm_##NAME(__VA_ARGS__))
#define INLINE_UNARY(NAME, USUAL)                                                                  \
  FOR_EACH_REAL(DECLARE_UNARY, NAME) UNARY(NAME, INLINE_OR_LIBM(NAME, USUAL, x))
#define CIRCULAR(NAME)                                                                             \
  FOR_EACH_REAL(DECLARE_UNARY, NAME)                                                               \
  UNARY_AS(double, "d", "", NAME, libm_##NAME(x))                                                  \
  UNARY_AS(float, "f", "", NAME,                                                                   \
           INLINE_OR_LIBM(NAME, elementary::abs(x) <= elementary::largest_angle, x))
#define LIBM_UNARY(NAME) FOR_EACH_REAL(DECLARE_UNARY, NAME) UNARY(NAME, libm_##NAME(x))
#define LIBM_BINARY(NAME) FOR_EACH_REAL(DECLARE_BINARY, NAME) BINARY(NAME, libm_##NAME(x, y))

// RefSYCL's own library has these for the host device. See builtins/host_math.hpp.
namespace sycl::detail::host_math {
[[clang::sycl_external, gnu::const]] double cospi(double) noexcept;
[[clang::sycl_external, gnu::const]] double sinpi(double) noexcept;
[[clang::sycl_external, gnu::const]] double tanpi(double) noexcept;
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
BINARY(copysign, __builtin_elementwise_copysign(x, y))
BINARY(fdim, x <= y ? 0 : x - y)

INLINE_UNARY(exp, true) INLINE_UNARY(exp2, true) INLINE_UNARY(exp10, true)
INLINE_UNARY(log, elementary::is_positive_normal(x))
INLINE_UNARY(log2, elementary::is_positive_normal(x))
INLINE_UNARY(log10, elementary::is_positive_normal(x))
INLINE_UNARY(log1p, elementary::is_positive_normal(1 + x)) INLINE_UNARY(expm1, x < 80)
CIRCULAR(cos) CIRCULAR(sin)

LIBM_UNARY(acos) LIBM_UNARY(acosh) LIBM_UNARY(asin) LIBM_UNARY(asinh) LIBM_UNARY(atan)
LIBM_UNARY(atanh) LIBM_UNARY(cosh) LIBM_UNARY(erf) LIBM_UNARY(erfc)
LIBM_UNARY(logb) LIBM_UNARY(sinh) LIBM_UNARY(tan) LIBM_UNARY(tanh)
LIBM_BINARY(atan2) LIBM_BINARY(hypot) LIBM_BINARY(nextafter)
FOR_EACH_REAL(DECLARE_BINARY, pow) FOR_EACH_REAL(DECLARE_BINARY, fmod)
FOR_EACH_REAL(DECLARE_BINARY, remainder) FOR_EACH_REAL(DECLARE_UNARY, cbrt)
FOR_EACH_REAL(DECLARE_UNARY, tgamma)

UNARY(acospi, libm_acos(x) / pi<decltype(x)>)
UNARY(asinpi, libm_asin(x) / pi<decltype(x)>)
UNARY(atanpi, libm_atan(x) / pi<decltype(x)>)
BINARY(atan2pi, libm_atan2(x, y) / pi<decltype(x)>)
UNARY(cospi, __refsycl_has_fma() ? elementary::cospi(x) : host_math::cospi(x))
UNARY(sinpi, __refsycl_has_fma() ? elementary::sinpi(x) : host_math::sinpi(x))
UNARY(tanpi, __refsycl_has_fma() ? cpu_sinpi(x) / cpu_cospi(x) : host_math::tanpi(x))
UNARY(lgamma, host_math::lgamma(x))
    // clang-format on

    DEFINE(double, rsqrt, "d", double x) {
  return 1 / cpu_sqrt(x);
}

/// One step of Halley's method, which leaves the unit that divides idle.
DEFINE(float, rsqrt, "f", float x) {
  using elementary::fma;
  if (!__refsycl_has_fma()) return 1 / cpu_sqrt(x);
  const float guess = __refsycl_rsqrt_estimate(x), error = fma(-x * guess, guess, 1);
  return mended(fma(guess * error, fma(error, 0.375F, 0.5F), guess), cpu_fabs(error) < 1,
                [&] { return 1 / cpu_sqrt(x); });
}

DEFINE(double, tgamma, "d", double x) { return libm_tgamma(x); }
DEFINE(float, tgamma, "f", float x) { return INLINE_OR_LIBM(tgamma, x > 0 && x < 40, x); }

/// One step of Newton's method brings the library's result within the bound.
template <class T>
T cube_root(T x) {
  const T root = libm_cbrt(x), excess = root - x / (root * root);
  return excess == excess ? root - excess * (T{1} / 3) : root;
}
UNARY(cbrt, cube_root(x))

template <class T>
T remainder_to_nearest(T x, T y) {
  using namespace elementary;
  if (!__refsycl_has_fma()) return libm_remainder(x, y);
  const T quotient = rint(abs(x / y)), rest = fma(-quotient, abs(y), abs(x));
  const bool is_right = quotient < rounder<T> / 2 && 2 * abs(rest) < abs(y);
  return mended(rest * cpu_copysign(T{1}, x), is_right, [&] { return libm_remainder(x, y); });
}
BINARY(remainder, remainder_to_nearest(x, y))

template <class T>
T remainder_towards_zero(T x, T y) {
  using namespace elementary;
  const T quotient = abs(x / y);
  const bool is_usual = (quotient < rounder<T> / 2) && (abs(y) <= std::numeric_limits<T>::max());
  const auto slow = [&] { return libm_fmod(x, y); };
  return __refsycl_has_fma() ? mended(fmod(x, y, quotient), is_usual, slow) : slow();
}
BINARY(fmod, remainder_towards_zero(x, y))

template <class T>
T power(T x, T y) {
  using elementary::abs;
  constexpr T infinity = std::numeric_limits<T>::infinity();
  if (__builtin_constant_p(y)) {
    if (y == 1) return x;
    if (y == 2) return x * x;
    if (y == 3) return x * x * x;
    if (y == 4) return x * x * (x * x);
    if (y == -1) return 1 / x;
    if (y == T{0.5}) return x == -infinity ? infinity : abs(cpu_sqrt(x));
  }
  if (!__refsycl_has_fma()) return libm_pow(x, y);
  const bool is_moderate = abs(y) < static_cast<T>(elementary::largest_exponent);
  const T magnitude = elementary::pow(abs(x), y);
  return mended(magnitude, elementary::is_positive_normal(x) && is_moderate, [&] {
    if (!is_moderate || !(x == 0 || elementary::is_positive_normal(-x))) return libm_pow(x, y);
    const T result = x != 0 ? magnitude : y > 0 ? 0 : y < 0 ? infinity : 1;
    if (y != cpu_rint(y)) return x == 0 ? result : std::numeric_limits<T>::quiet_NaN();
    return y / 2 == cpu_rint(y / 2) ? result : cpu_copysign(result, x);
  });
}
BINARY(pow, power(x, y))

/// exp(y * log(x)), which has no value where that product has none.
template <class T>
T real_power(T x, T y) {
  const bool is_infinite = __builtin_isinf(x);
  const bool has_none = !(x >= 0) || (y != y) || ((y == 0) && ((x == 0) || is_infinite)) ||
                        ((x == 1) && __builtin_isinf(y));
  const T result = cpu_pow(cpu_fabs(x), y);
  return has_none ? std::numeric_limits<T>::quiet_NaN() : result;
}
BINARY(powr, real_power(x, y))

#define WITH_OTHER_TYPES(T, CODE, SUFFIX, ...)                                                     \
  LIBM(T, ldexp, SUFFIX, T, int)                                                                   \
  LIBM(int, ilogb, SUFFIX, T)                                                                      \
  [[clang::sycl_external]] T libm_frexp(T, int*) noexcept asm("frexp" SUFFIX);                     \
  [[clang::sycl_external]] T libm_remquo(T, T, int*) noexcept asm("remquo" SUFFIX);                \
  DEFINE(T, fma, CODE CODE CODE, T a, T b, T c) { return __builtin_elementwise_fma(a, b, c); }     \
  DEFINE(T, mad, CODE CODE CODE, T a, T b, T c) {                                                  \
    return __refsycl_has_fma() ? cpu_fma(a, b, c) : a * b + c;                                     \
  }                                                                                                \
  DEFINE(T, ldexp, CODE "i", T x, int n) {                                                         \
    using namespace elementary;                                                                    \
    if (__builtin_expect(n <= -bias<T> || n > bias<T>, false)) return libm_ldexp(x, n);            \
    return x * from_bits<T>(static_cast<bits_of<T>>(n + bias<T>) << fraction_bits<T>);             \
  }                                                                                                \
  DEFINE(T, pown, CODE "i", T x, int n) {                                                          \
    const bool is_exact = sizeof x == 8 || (n > -(1 << 24) && n < 1 << 24);                        \
    return __builtin_expect(is_exact, true) ? cpu_pow(x, static_cast<T>(n))                        \
                                            : libm_pow(double{x}, static_cast<double>(n));         \
  }                                                                                                \
  DEFINE(T, rootn, CODE "i", T x, int n) { return host_math::rootn(x, n); }                        \
  DEFINE(int, ilogb, CODE, T x) {                                                                  \
    using namespace elementary;                                                                    \
    if (__builtin_expect(!is_positive_normal(abs(x)), false)) return libm_ilogb(x);                \
    return static_cast<int>(bits(abs(x)) >> fraction_bits<T>) - bias<T>;                           \
  }                                                                                                \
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
