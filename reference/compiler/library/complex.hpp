#pragma once

// The formulas of the functions of C's <complex.h>.
// @clause{dialect-complex-functions}

#include <numbers>

namespace complex {

#define REAL_FUNCTION(NAME)                                                                        \
  template <class T, class... More>                                                                \
  T NAME(T x, More... more) {                                                                      \
    if constexpr (sizeof(T) == sizeof(float))                                                      \
      return __builtin_##NAME##f(x, more...);                                                      \
    else                                                                                           \
      return __builtin_##NAME(x, more...);                                                         \
  }
REAL_FUNCTION(asinh)
REAL_FUNCTION(atan2)
REAL_FUNCTION(copysign)
REAL_FUNCTION(cos)
REAL_FUNCTION(cosh)
REAL_FUNCTION(exp)
REAL_FUNCTION(fabs)
REAL_FUNCTION(hypot)
REAL_FUNCTION(log)
REAL_FUNCTION(log1p)
REAL_FUNCTION(sin)
REAL_FUNCTION(sinh)
REAL_FUNCTION(sqrt)
REAL_FUNCTION(tan)
#undef REAL_FUNCTION

template <class T>
struct number {
  T re, im;

  number times_i() const { return {-im, re}; }
  number over_i() const { return {im, -re}; }
};

template <class T>
constexpr T infinity = __builtin_inff();

template <class T>
number<T> cexp(number<T> z) {
  if (z.im == 0 && z.re > -80) return {exp(z.re), z.im};
  // In two halves, since the modulus may overflow where the parts do not, and libclc's exp gives no
  // subnormal number.
  const T root = exp(z.re / 2);
  return {root * cos(z.im) * root, root * sin(z.im) * root};
}

template <class T>
number<T> clog(number<T> z) {
  const T x = fabs(z.re), y = fabs(z.im), large = x < y ? y : x, small = x < y ? x : y;
  const T angle = atan2(z.im, z.re);
  if (large > T(0.5) && large < 2)
    return {log1p((large - 1) * (large + 1) + small * small) / 2, angle};
  if (large > 2) return {log(hypot(x / 2, y / 2)) + std::numbers::ln2_v<T>, angle};
  return {log(hypot(x, y)), angle};
}

template <class T>
number<T> csqrt(number<T> z) {
  if (z.re == 0 && z.im == 0) return {0, z.im};
  if (fabs(z.im) == infinity<T>) return {infinity<T>, z.im};
  const T x = fabs(z.re), scale = x > 1 || fabs(z.im) > 1 ? T(0.25) : T(4);
  const T large = sqrt((x * scale + hypot(x * scale, z.im * scale)) / 2) / sqrt(scale);
  const T small = fabs(z.im) / (2 * large);
  if (z.re < 0) return {small, copysign(large, z.im)};
  return {large, copysign(small, z.im)};
}

template <class T>
number<T> cpow(number<T> z, number<T> w) {
  if (z.re == 0 && z.im == 0 && (w.re > 0 || (w.re == 0 && w.im == 0))) return {T(w.re == 0), 0};
  const number<T> l = clog(z);
  return cexp<T>({w.re * l.re - w.im * l.im, w.re * l.im + w.im * l.re});
}

template <class T>
number<T> csinh(number<T> z) {
  return {sinh(z.re) * cos(z.im), z.im == 0 ? z.im : cosh(z.re) * sin(z.im)};
}

template <class T>
number<T> ccosh(number<T> z) {
  return {cosh(z.re) * cos(z.im), (z.im == 0 ? copysign(T(1), z.re) : sinh(z.re)) * sin(z.im)};
}

// The next four are Kahan's forms, from "Branch Cuts for Complex Elementary Functions".

template <class T>
number<T> ctanh(number<T> z) {
  if (fabs(z.re) > 20) // The real part is then one, even in a double.
    return {copysign(T(1), z.re), 4 * sin(z.im) * cos(z.im) * exp(-2 * fabs(z.re))};
  const T t = tan(z.im), s = sinh(z.re), secant_squared = 1 + t * t;
  const T divisor = 1 + secant_squared * s * s;
  return {secant_squared * sqrt(1 + s * s) * s / divisor, t / divisor};
}

template <class T>
number<T> casin(number<T> z) {
  const number<T> below = csqrt<T>({1 - z.re, -z.im}), above = csqrt<T>({1 + z.re, z.im});
  return {atan2(z.re, below.re * above.re - below.im * above.im),
          asinh(below.re * above.im - below.im * above.re)};
}

template <class T>
number<T> cacos(number<T> z) {
  const number<T> below = csqrt<T>({1 - z.re, -z.im}), above = csqrt<T>({1 + z.re, z.im});
  return {2 * atan2(below.re, above.re), asinh(above.re * below.im - above.im * below.re)};
}

template <class T>
number<T> catanh(number<T> z) {
  const T x = fabs(z.re), distance = hypot(1 - x, z.im);
  const T growth = 4 * (x / distance) / distance;
  const T re =
      growth < infinity<T> ? log1p(growth) / 4 : (std::numbers::ln2_v<T> - log(distance)) / 2;
  const T scale = distance > 1 ? distance : 1;
  return {copysign(re, z.re),
          atan2(2 * (z.im / scale), (1 - x) / scale * (1 + x) - z.im / scale * z.im) / 2};
}

template <class T>
number<T> cacosh(number<T> z) {
  const number<T> angle = cacos(z);
  return {fabs(angle.im), copysign(angle.re, z.im)};
}

template <class T>
number<T> csin(number<T> z) {
  return csinh(z.times_i()).over_i();
}
template <class T>
number<T> ccos(number<T> z) {
  return ccosh(z.times_i());
}
template <class T>
number<T> ctan(number<T> z) {
  return ctanh(z.times_i()).over_i();
}
template <class T>
number<T> casinh(number<T> z) {
  return casin(z.times_i()).over_i();
}
template <class T>
number<T> catan(number<T> z) {
  return catanh(z.times_i()).over_i();
}

template <class T>
number<T> cproj(number<T> z) {
  if (fabs(z.re) != infinity<T> && fabs(z.im) != infinity<T>) return z;
  return {infinity<T>, copysign(T(0), z.im)};
}

} // namespace complex
