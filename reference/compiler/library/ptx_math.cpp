// libclc's functions, mended where version 22 is wrong at special values. Lowering sends each call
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

MENDED(float, tgamma, "_Z6tgammaf", float x) { return x == 0 ? 1 / x : libclc_tgamma(x); }
MENDED(double, tgamma, "_Z6tgammad", double x) { return x == 0 ? 1 / x : libclc_tgamma(x); }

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
