// libclc's functions, mended where version 22 is wrong, imprecise or slow. Lowering sends each call
// of a function NAME to `mended.NAME`, if that is defined here.

#define MENDED(T, NAME, SYMBOL, ...)                                                               \
  [[clang::sycl_external, gnu::const]] T libclc_##NAME(__VA_ARGS__) asm(SYMBOL);                   \
  [[clang::sycl_external]] T mended_##NAME(__VA_ARGS__) asm("mended." SYMBOL);                     \
  T mended_##NAME(__VA_ARGS__)

// These lose the sign of a zero.
#define ODD(NAME, SYMBOL)                                                                          \
  MENDED(double, NAME, SYMBOL, double x) { return x == 0 ? x : libclc_##NAME(x); }
ODD(asin, "_Z4asind")
ODD(asinpi, "_Z6asinpid")
ODD(atan, "_Z4atand")
ODD(erf, "_Z3erfd")
ODD(expm1, "_Z5expm1d")
ODD(sin, "_Z3sind")
ODD(tan, "_Z3tand")

// The instruction is within the 2 ulp that SYCL allows. libclc takes a root and divides.
[[clang::sycl_external, gnu::const]] float approximate_rsqrt(float) asm("llvm.nvvm.rsqrt.approx.f");
MENDED(float, rsqrt, "_Z5rsqrtf", float x) { return approximate_rsqrt(x); }

MENDED(float, rootn, "_Z5rootnfi", float x, int n) { return n == 1 ? x : libclc_rootn(x, n); }

MENDED(double, ldexp, "_Z5ldexpdi", double x, int n) {
  return __builtin_isnan(x) ? x : libclc_ldexp(x, n);
}

// y * log(x) overflows for the largest exponents. Past 2^70 an exponent is even, and its size no
// longer matters.
static double tamed(double y) {
  constexpr double large = 0x1p70;
  return __builtin_isfinite(y) && __builtin_fabs(y) > large ? __builtin_copysign(large, y) : y;
}
MENDED(double, pow, "_Z3powdd", double x, double y) { return libclc_pow(x, tamed(y)); }
MENDED(double, powr, "_Z4powrdd", double x, double y) { return libclc_powr(x, tamed(y)); }

[[clang::sycl_external, gnu::const]] double libclc_exp(double) asm("_Z3expd");
[[clang::sycl_external, gnu::const]] double libclc_log(double) asm("_Z3logd");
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
