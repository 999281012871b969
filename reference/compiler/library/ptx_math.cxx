// libclc's functions, mended where version 22 is wrong, imprecise or slow. Lowering sends each call
// of a function NAME to `mended.NAME`, if that is defined here.

#include "gpu_elementary.hpp"

#define MENDED(T, NAME, SYMBOL, ...)                                                               \
  [[clang::sycl_external, gnu::const]] T libclc_##NAME(__VA_ARGS__) asm(SYMBOL);                   \
  [[clang::sycl_external]] T mended_##NAME(__VA_ARGS__) asm("mended." SYMBOL);                     \
  T mended_##NAME(__VA_ARGS__)

/// Lowering does not inline it.
#define RARE(NAME, ...)                                                                            \
  [[gnu::const]] static double rare_##NAME(__VA_ARGS__) asm("rare." #NAME);                        \
  static double rare_##NAME(__VA_ARGS__)

// These lose the sign of a zero.
#define ODD(NAME, SYMBOL)                                                                          \
  MENDED(double, NAME, SYMBOL, double x) { return x == 0 ? x : libclc_##NAME(x); }
ODD(asin, "_Z4asind")
ODD(asinpi, "_Z6asinpid")
ODD(atan, "_Z4atand")
ODD(erf, "_Z3erfd")
ODD(expm1, "_Z5expm1d")
ODD(tan, "_Z3tand")

// These instructions are within the bounds that SYCL allows.
MENDED(float, rsqrt, "_Z5rsqrtf", float x) { return approximate::rsqrt(x); }
MENDED(double, rsqrt, "_Z5rsqrtd", double x) { return approximate::rsqrt(x); }
MENDED(float, exp2, "_Z4exp2f", float x) { return approximate::exp2(x); }

// libclc computes these in software, as for a processor that lacks the instruction.
MENDED(float, fma, "_Z3fmafff", float a, float b, float c) { return gpu::fma(a, b, c); }
MENDED(double, fma, "_Z3fmaddd", double a, double b, double c) { return gpu::fma(a, b, c); }

// @clause{native-functions}
#define NATIVE(NAME, SYMBOL, VALUE)                                                                \
  MENDED(float, native_##NAME, SYMBOL, float x) { return VALUE; }
NATIVE(cos, "_Z10native_cosf", approximate::cos(x))
NATIVE(sin, "_Z10native_sinf", approximate::sin(x))
NATIVE(tan, "_Z10native_tanf", approximate::divide(approximate::sin(x), approximate::cos(x)))
NATIVE(exp, "_Z10native_expf", approximate::exp2(gpu::log2_e.high* x))
NATIVE(exp2, "_Z11native_exp2f", approximate::exp2(x))
NATIVE(exp10, "_Z12native_exp10f", approximate::exp2(gpu::log2_10.high* x))
NATIVE(log, "_Z10native_logf", approximate::log2(x) * elementary::ln_2<float>.high)
NATIVE(log2, "_Z11native_log2f", approximate::log2(x))
NATIVE(log10, "_Z12native_log10f", approximate::log2(x) * elementary::log10_2<float>.high)
NATIVE(recip, "_Z12native_recipf", approximate::divide(1, x))
NATIVE(rsqrt, "_Z12native_rsqrtf", approximate::rsqrt(x))
NATIVE(sqrt, "_Z11native_sqrtf", approximate::sqrt(x))
MENDED(float, native_divide, "_Z13native_divideff", float x, float y) {
  return approximate::divide(x, y);
}
MENDED(float, native_powr, "_Z11native_powrff", float x, float y) {
  return approximate::exp2(y * approximate::log2(x));
}

// @clause{math-precision-float}
MENDED(float, exp, "_Z3expf", float x) { return gpu::power_of_two(x, gpu::log2_e); }
MENDED(float, exp10, "_Z5exp10f", float x) { return gpu::power_of_two(x, gpu::log2_10); }
MENDED(float, log, "_Z3logf", float x) {
  return gpu::logarithm(x, elementary::ln_2<float>.high, 1);
}
MENDED(float, log2, "_Z4log2f", float x) { return gpu::logarithm(x, 1, gpu::log2_e.high); }
MENDED(float, log10, "_Z5log10f", float x) {
  return gpu::logarithm(x, elementary::log10_2<float>.high, std::numbers::log10e_v<float>);
}
MENDED(float, sin, "_Z3sinf", float x) { return gpu::sin(x); }
MENDED(float, cos, "_Z3cosf", float x) { return gpu::cos(x); }
MENDED(float, tanh, "_Z4tanhf", float x) { return gpu::tanh(x); }
MENDED(float, sinh, "_Z4sinhf", float x) { return gpu::sinh(x); }
MENDED(float, cosh, "_Z4coshf", float x) { return gpu::cosh(x); }
MENDED(float, erf, "_Z3erff", float x) { return gpu::erf(x); }

// @clause{math-precision-double}
MENDED(double, exp, "_Z3expd", double x) { return gpu::exp(x); }
MENDED(double, tanh, "_Z4tanhd", double x) { return gpu::tanh(x); }
MENDED(double, exp2, "_Z4exp2d", double x) { return elementary::exp2(x); }
MENDED(double, log, "_Z3logd", double x) { return gpu::logarithm(x, elementary::ln_2<double>, 1); }
MENDED(double, log2, "_Z4log2d", double x) {
  return gpu::logarithm(x, {1, 0}, std::numbers::log2e);
}
MENDED(double, log10, "_Z5log10d", double x) {
  return gpu::logarithm(x, elementary::log10_2<double>, std::numbers::log10e);
}
[[clang::sycl_external, gnu::const]] double libclc_sin(double) asm("_Z3sind");
[[clang::sycl_external, gnu::const]] double libclc_cos(double) asm("_Z3cosd");
RARE(sin, double x) { return libclc_sin(x); }
RARE(cos, double x) { return libclc_cos(x); }
MENDED(double, sin, "_Z3sind", double x) {
  return gpu::rarely(gpu::abs(x) > gpu::largest_double_angle) ? rare_sin(x) : gpu::sin(x);
}
MENDED(double, cos, "_Z3cosd", double x) {
  return gpu::rarely(gpu::abs(x) > gpu::largest_double_angle) ? rare_cos(x) : gpu::cos(x);
}

MENDED(float, rootn, "_Z5rootnfi", float x, int n) { return n == 1 ? x : libclc_rootn(x, n); }

MENDED(double, ldexp, "_Z5ldexpdi", double x, int n) {
  return __builtin_isnan(x) ? x : libclc_ldexp(x, n);
}

/// Whether an exponent is known to be one for which a few products are exact enough.
template <class T>
static bool is_small_constant(T y) {
  return __builtin_constant_p(y) && (y == 2 || y == 3 || y == 4);
}
template <class T>
static T small_power(T x, T y) {
  return x * x * (y == 2 ? 1 : y == 3 ? x : x * x);
}

MENDED(float, pow, "_Z3powff", float x, float y) {
  return is_small_constant(y) ? small_power(x, y) : gpu::pow(x, y);
}
MENDED(float, powr, "_Z4powrff", float x, float y) {
  const bool is_extreme = x == 0 || x == __builtin_inff();
  if (gpu::rarely(!(x >= 0) || y != y || (is_extreme && y == 0) || (x == 1 && __builtin_isinf(y))))
    return __builtin_nanf("");
  return mended_pow(gpu::abs(x), y);
}

// y * log(x) overflows for the largest exponents. Past 2^70 an exponent is even, and its size no
// longer matters.
static double tamed(double y) {
  constexpr double large = 0x1p70;
  return __builtin_isfinite(y) && __builtin_fabs(y) > large ? __builtin_copysign(large, y) : y;
}
static bool is_usual_power(double x, double y) {
  return __builtin_expect(gpu::is_positive_normal(x) && gpu::abs(y) <= elementary::largest_exponent,
                          true);
}
[[clang::sycl_external, gnu::const]] double libclc_pow(double, double) asm("_Z3powdd");
RARE(pow, double x, double y) { return libclc_pow(x, tamed(y)); }
MENDED(double, pow, "_Z3powdd", double x, double y) {
  if (is_small_constant(y)) return small_power(x, y);
  return is_usual_power(x, y) ? elementary::pow(x, y) : rare_pow(x, y);
}
MENDED(double, powr, "_Z4powrdd", double x, double y) {
  return is_usual_power(x, y) ? elementary::pow(x, y) : libclc_powr(x, tamed(y));
}

[[clang::sycl_external, gnu::const]] double libclc_sinpi(double) asm("_Z5sinpid");

// libclc takes exp(lgamma(x)), which loses up to ten bits. This is Stirling's series.
static double gamma_of(double x) {
  const double y = __builtin_fabs(x);
  if (!(y >= 0x1p-54)) return 1 / x;
  if (x < 0 && x == __builtin_floor(x)) return __builtin_nan("");
  if (y > 200) return x > 0 ? __builtin_inf() : 0 * libclc_sinpi(x);

  // The series needs z >= 10: Γ(y) = Γ(z) / (y (y + 1) ... (z - 1)).
  double steps = 0, product = 1;
  while (y + steps < 10) product *= y + steps++;
  const double z = y + steps, lost = y - (z - steps);

  constexpr double coefficients[] = {-3617.0 / 122400, 1.0 / 156,  -691.0 / 360360, 1.0 / 1188,
                                     -1.0 / 1680,      1.0 / 1260, -1.0 / 360,      1.0 / 12};
  double series = 0;
  for (const double coefficient : coefficients) series = series / (z * z) + coefficient;

  // Γ(y) is root * rest, in two factors so that neither overflows.
  constexpr double pi = 3.141592653589793, sqrt_two_pi = 2.5066282746310007;
  const double root = libclc_pow(z, z / 2 - 0.25);
  const double rest =
      root * libclc_exp(-z) * sqrt_two_pi * libclc_exp(series / z + lost * libclc_log(z)) / product;
  return x > 0 ? root * rest : pi / (y * libclc_sinpi(x) * rest) / root;
}
MENDED(double, tgamma, "_Z6tgammad", double x) { return gamma_of(x); }
MENDED(float, tgamma, "_Z6tgammaf", float x) { return static_cast<float>(gamma_of(x)); }
