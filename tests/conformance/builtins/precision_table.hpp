#pragma once

// The mathematical functions, each with its bound and its definition in terms of MPFR.

#include <mpfr.h>

#include <limits>

namespace precision {

/// The bound of a correctly rounded function.
inline constexpr double rounded = 0.5;
inline constexpr double unbounded = std::numeric_limits<double>::infinity();
inline constexpr mpfr_rnd_t nearest = MPFR_RNDN;

// MPFR's own reciprocal root gives +infinity for -0, which IEEE 754 does not.
inline void reciprocal_root(mpfr_ptr result, mpfr_srcptr x) {
  mpfr_sqrt(result, x, nearest);
  mpfr_ui_div(result, 1, result, nearest);
}

// MPFR 4.2.0 gives 1 for powr(1, NaN), where IEEE 754 gives a NaN. A negative base is
// undefined in SYCL, so the table makes no such call, and has a NaN in its place.
inline void real_power(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y) {
  mpfr_powr(result, x, y, nearest);
  if (mpfr_nan_p(y)) mpfr_set_nan(result);
}

inline void log_gamma(mpfr_ptr result, mpfr_srcptr x) {
  int sign = 0;
  mpfr_lgamma(result, &sign, x, nearest);
}

inline void exponent(mpfr_ptr result, mpfr_srcptr x) {
  mpfr_abs(result, x, nearest);
  mpfr_log2(result, result, MPFR_RNDD);
  mpfr_floor(result, result);
}

/// `maxmag` for a `direction` of 1, and `minmag` for -1.
inline void by_magnitude(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y, int direction) {
  if (const int order = direction * mpfr_cmpabs(x, y); order != 0) {
    mpfr_set(result, order > 0 ? x : y, nearest);
  } else {
    (direction > 0 ? mpfr_max : mpfr_min)(result, x, y, nearest);
  }
}

/// The magnitude of what `remquo` writes; 0 where there is no quotient.
inline void quotient_bits(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y) {
  long quotient = 0;
  mpfr_remquo(result, &quotient, x, y, nearest);
  mpfr_set_si(result, mpfr_nan_p(result) ? 0 : (quotient < 0 ? -quotient : quotient) % 128,
              nearest);
}

} // namespace precision

/// Calls `ROW(name, bound in ulp, value, reference)` for each function. `value` is an expression in
/// the floating-point `x`, `y` and `z` and the integer `n`. `reference` sets `r` from the same.
#define PRECISION_TABLE(ROW)                                                                       \
  ROW("acos", 4, sycl::acos(x), mpfr_acos(r, x, nearest))                                          \
  ROW("acosh", 4, sycl::acosh(x), mpfr_acosh(r, x, nearest))                                       \
  ROW("acospi", 5, sycl::acospi(x), mpfr_acospi(r, x, nearest))                                    \
  ROW("asin", 4, sycl::asin(x), mpfr_asin(r, x, nearest))                                          \
  ROW("asinh", 4, sycl::asinh(x), mpfr_asinh(r, x, nearest))                                       \
  ROW("asinpi", 5, sycl::asinpi(x), mpfr_asinpi(r, x, nearest))                                    \
  ROW("atan", 5, sycl::atan(x), mpfr_atan(r, x, nearest))                                          \
  ROW("atan2", 6, sycl::atan2(x, y), mpfr_atan2(r, x, y, nearest))                                 \
  ROW("atan2pi", 6, sycl::atan2pi(x, y), mpfr_atan2pi(r, x, y, nearest))                           \
  ROW("atanh", 5, sycl::atanh(x), mpfr_atanh(r, x, nearest))                                       \
  ROW("atanpi", 5, sycl::atanpi(x), mpfr_atanpi(r, x, nearest))                                    \
  ROW("cbrt", 2, sycl::cbrt(x), mpfr_cbrt(r, x, nearest))                                          \
  ROW("cos", 4, sycl::cos(x), mpfr_cos(r, x, nearest))                                             \
  ROW("cosh", 4, sycl::cosh(x), mpfr_cosh(r, x, nearest))                                          \
  ROW("cospi", 4, sycl::cospi(x), mpfr_cospi(r, x, nearest))                                       \
  ROW("erf", 16, sycl::erf(x), mpfr_erf(r, x, nearest))                                            \
  ROW("erfc", 16, sycl::erfc(x), mpfr_erfc(r, x, nearest))                                         \
  ROW("exp", 3, sycl::exp(x), mpfr_exp(r, x, nearest))                                             \
  ROW("exp10", 3, sycl::exp10(x), mpfr_exp10(r, x, nearest))                                       \
  ROW("exp2", 3, sycl::exp2(x), mpfr_exp2(r, x, nearest))                                          \
  ROW("expm1", 3, sycl::expm1(x), mpfr_expm1(r, x, nearest))                                       \
  ROW("hypot", 4, sycl::hypot(x, y), mpfr_hypot(r, x, y, nearest))                                 \
  ROW("lgamma", unbounded, sycl::lgamma(x), log_gamma(r, x))                                       \
  ROW("log", 3, sycl::log(x), mpfr_log(r, x, nearest))                                             \
  ROW("log10", 3, sycl::log10(x), mpfr_log10(r, x, nearest))                                       \
  ROW("log1p", 2, sycl::log1p(x), mpfr_log1p(r, x, nearest))                                       \
  ROW("log2", 3, sycl::log2(x), mpfr_log2(r, x, nearest))                                          \
  ROW("pow", 16, sycl::pow(x, y), mpfr_pow(r, x, y, nearest))                                      \
  ROW("pown", 16, sycl::pown(x, n), mpfr_pow_si(r, x, n, nearest))                                 \
  ROW("powr", 16, x >= 0 ? sycl::powr(x, y) : std::numeric_limits<T>::quiet_NaN(),                 \
      real_power(r, x, y))                                                                         \
  ROW("rootn", 16, sycl::rootn(x, n), mpfr_rootn_si(r, x, n, nearest))                             \
  ROW("rsqrt", 2, sycl::rsqrt(x), reciprocal_root(r, x))                                           \
  ROW("sin", 4, sycl::sin(x), mpfr_sin(r, x, nearest))                                             \
  ROW("sinh", 4, sycl::sinh(x), mpfr_sinh(r, x, nearest))                                          \
  ROW("sinpi", 4, sycl::sinpi(x), mpfr_sinpi(r, x, nearest))                                       \
  ROW("sqrt", sizeof(T) == 8 ? rounded : 3, sycl::sqrt(x), mpfr_sqrt(r, x, nearest))               \
  ROW("tan", 5, sycl::tan(x), mpfr_tan(r, x, nearest))                                             \
  ROW("tanh", 5, sycl::tanh(x), mpfr_tanh(r, x, nearest))                                          \
  ROW("tanpi", 6, sycl::tanpi(x), mpfr_tanpi(r, x, nearest))                                       \
  ROW("tgamma", 16, sycl::tgamma(x), mpfr_gamma(r, x, nearest))                                    \
  ROW("ceil", rounded, sycl::ceil(x), mpfr_ceil(r, x))                                             \
  ROW("copysign", rounded, sycl::copysign(x, y), mpfr_copysign(r, x, y, nearest))                  \
  ROW("fabs", rounded, sycl::fabs(x), mpfr_abs(r, x, nearest))                                     \
  ROW("fdim", rounded, sycl::fdim(x, y), mpfr_dim(r, x, y, nearest))                               \
  ROW("floor", rounded, sycl::floor(x), mpfr_floor(r, x))                                          \
  ROW("fma", rounded, sycl::fma(x, y, z), mpfr_fma(r, x, y, z, nearest))                           \
  ROW("fmax", rounded, sycl::fmax(x, y), mpfr_max(r, x, y, nearest))                               \
  ROW("fmin", rounded, sycl::fmin(x, y), mpfr_min(r, x, y, nearest))                               \
  ROW("fmod", rounded, sycl::fmod(x, y), mpfr_fmod(r, x, y, nearest))                              \
  ROW("ldexp", rounded, sycl::ldexp(x, n), mpfr_mul_2si(r, x, n, nearest))                         \
  ROW("logb", rounded, sycl::logb(x), exponent(r, x))                                              \
  ROW("maxmag", rounded, sycl::maxmag(x, y), by_magnitude(r, x, y, 1))                             \
  ROW("minmag", rounded, sycl::minmag(x, y), by_magnitude(r, x, y, -1))                            \
  ROW("nextafter", rounded, sycl::nextafter(x, y), next_value<T>(r, x, y))                         \
  ROW("remainder", rounded, sycl::remainder(x, y), mpfr_remainder(r, x, y, nearest))               \
  ROW("remquo", rounded, remquo_bits(x, y), quotient_bits(r, x, y))                                \
  ROW("rint", rounded, sycl::rint(x), mpfr_rint(r, x, nearest))                                    \
  ROW("round", rounded, sycl::round(x), mpfr_round(r, x))                                          \
  ROW("trunc", rounded, sycl::trunc(x), mpfr_trunc(r, x))
