#pragma once

// The most used mathematical functions, for NVIDIA's GPUs. Those approximate 2^x, log2(x) and 1/x
// in one instruction, and branch cheaply where all lanes agree. The polynomials are fitted as those
// of elementary.hpp are.

#include "elementary.hpp"

#define APPROXIMATION(T, NAME, INTRINSIC)                                                          \
  [[clang::sycl_external, gnu::const]] T NAME(T) asm("llvm.nvvm." INTRINSIC);

/// Those named `quick` take a subnormal number for zero, and give zero for one.
namespace approximate {
APPROXIMATION(float, exp2, "ex2.approx.f32")
APPROXIMATION(float, quick_exp2, "ex2.approx.ftz.f32")
APPROXIMATION(float, log2, "lg2.approx.f")
APPROXIMATION(float, quick_reciprocal, "rcp.approx.ftz.f")
APPROXIMATION(double, quick_reciprocal, "rcp.approx.ftz.d") // To 20 bits.
APPROXIMATION(float, rsqrt, "rsqrt.approx.f")
APPROXIMATION(double, rsqrt, "rsqrt.approx.d")
APPROXIMATION(float, sqrt, "sqrt.approx.f")
APPROXIMATION(float, sin, "sin.approx.f")
APPROXIMATION(float, cos, "cos.approx.f")
[[clang::sycl_external, gnu::const]] float divide(float, float) asm("llvm.nvvm.div.approx.f");
} // namespace approximate

#undef APPROXIMATION

namespace gpu {

using elementary::abs, elementary::bits, elementary::fma, elementary::from_bits, elementary::pair,
    elementary::rounder;

/// The coefficients are in rising order. Other warps hide the wait for each step.
template <class T, class... Rest>
T horner(T x, double lowest, Rest... rest) {
  if constexpr (sizeof...(Rest) == 0)
    return static_cast<T>(lowest);
  else
    return fma(horner(x, rest...), x, static_cast<T>(lowest));
}

inline bool rarely(bool condition) { return __builtin_expect(condition, false); }

template <class T>
T with_sign_of(T magnitude, T sign) {
  return __builtin_elementwise_copysign(magnitude, sign);
}

/// Within an ulp, for a number that is far from the ends of the range.
inline double reciprocal(double x) {
  const double estimate = approximate::quick_reciprocal(x), error = fma(-x, estimate, 1);
  return fma(estimate, fma(error, error, error), estimate);
}

// Exponentials.

inline constexpr pair<float> log2_e{0x1.715476p0F, 0x1.4ae0cp-26F};
inline constexpr pair<float> log2_10{0x1.a934fp1F, 0x1.2f346ep-24F};

/// 2^(x * factor). The whole part is limited to the normal exponents, and what is left over
/// then makes the result overflow or vanish.
inline float power_of_two(float x, pair<float> factor) {
  constexpr float zero = rounder<float> + 127;
  const float biased =
      __builtin_fminf(__builtin_fmaxf(fma(x, factor.high, zero), zero - 126), zero + 127);
  const float rest = fma(x, factor.low, fma(x, factor.high, zero - biased));
  return approximate::quick_exp2(rest) * from_bits<float>(bits(biased) << 23);
}

inline double exp(double x) {
  const double biased = fma(x, std::numbers::log2e, rounder<double>);
  const double count = biased - rounder<double>;
  constexpr auto unit = elementary::ln_2<double>;
  const double r = fma(-count, unit.low, fma(-count, unit.high, x));
  const double near_one = 1 + fma(r * r, elementary::exponential_tail<double>(r), r);
  if (rarely(!(abs(x) < 708))) {
    if (abs(x) < 746)
      return elementary::power_of_two<double>{x, std::numbers::log2e}.scale(near_one);
    return x < 0 ? 0 : x + __builtin_inf();
  }
  return from_bits<double>(bits(near_one) + (bits(biased) << 52));
}

// Logarithms, in a base in which that of 2 is `of_two`, and that of e is `of_e`.

/// One comparison, of the leading bits.
template <class T>
bool is_positive_normal(T x) {
  constexpr int low_bits = 8 * sizeof(T) - 32;
  constexpr std::uint32_t least = 1U << (elementary::fraction_bits<T> - low_bits);
  return static_cast<std::uint32_t>(bits(x) >> low_bits) - least < 0x8000'0000U - 2 * least;
}

/// The instruction's error is absolute, and so small beside the logarithm of a subnormal number.
inline float logarithm(float x, float of_two, float of_e) {
  if (rarely(!is_positive_normal(x))) return approximate::log2(x) * of_two;
  const std::uint32_t field = (bits(x) - bits(2.0F / 3)) & 0xff80'0000U;
  const float excess = from_bits<float>(bits(x) - field) - 1;
  const float tail = // 2^-27
      horner(excess, -0x1p-1, 0x1.555504p-2, -0x1.fffd8p-3, 0x1.99d102p-3, -0x1.55cad6p-3,
             0x1.1ecbf4p-3, -0x1.eee542p-4, 0x1.1e9528p-3, -0x1.105284p-3);
  return fma(static_cast<float>(static_cast<std::int32_t>(field)), of_two * 0x1p-23F,
             fma(tail * excess, excess, excess) * of_e);
}

inline double logarithm(double x, pair<double> of_two, double of_e) {
  double shift = 0;
  if (rarely(!is_positive_normal(x))) {
    if (!(x > 0 && x < 1)) return x == 0 ? -__builtin_inf() : x < 0 ? __builtin_nan("") : x;
    x *= 0x1p54;
    shift = 54;
  }
  const elementary::decomposed parts{x};
  const double s = parts.excess * reciprocal(2 + parts.excess);
  const double exponent = parts.exponent - shift;
  return fma(exponent, of_two.high, fma(parts.logarithm_from(s), of_e, exponent * of_two.low));
}

// Powers.

/// For a positive finite `x`. Its logarithm is kept to about 30 bits, in two parts.
inline float positive_power(float x, float y) {
  const bool is_subnormal = x < 0x1p-126F;
  const elementary::decomposed parts{is_subnormal ? x * 0x1p24F : x};
  const float exponent = parts.exponent - (is_subnormal ? 24.0F : 0.0F), excess = parts.excess;
  const float inverse = approximate::quick_reciprocal(2 + excess), s = excess * inverse, z = s * s;
  const float s_low = fma(-s, excess, fma(s, -2, excess)) * inverse;

  // log2(x) = exponent + 2 artanh(s) / ln(2), in which s_low counts with the slope there.
  constexpr pair<float> slope{2 * log2_e.high, 2 * log2_e.low};
  const float high = fma(s, slope.high, exponent);
  const float tail = z * horner(z, 0x1.ec709ep-1, 0x1.277768p-1, 0x1.a59652p-2, 0x1.5c62bcp-2);
  float low = fma(s, slope.low, fma(s, slope.high, exponent - high));
  low = fma(s, tail, fma(s_low, fma(tail, 3, slope.high), low));
  const float sum = high + low, sum_low = low - (sum - high);

  const float product = y * sum;
  if (rarely(!(abs(product) < 300))) return approximate::exp2(product);
  const float whole = elementary::rint(product / 2);
  const float rest = fma(y, sum_low, fma(y, sum, -2 * whole));
  const float half_scale = approximate::exp2(whole);
  return approximate::quick_exp2(rest) * half_scale * half_scale;
}

inline float pow(float x, float y) {
  const float size = abs(x);
  float result = positive_power(size, y);
  if (rarely(!(x > 0 && x < __builtin_inff() && abs(y) < __builtin_inff()))) {
    const bool is_extreme = size == 0 || !(size < __builtin_inff());
    if (is_extreme) result = approximate::exp2(y * approximate::log2(size));
    if (y == 0 || x == 1 || (size == 1 && abs(y) == __builtin_inff())) return 1;
    if (y != elementary::rint(y)) return x < 0 && !is_extreme ? __builtin_nanf("") : result;
    if (y / 2 != elementary::rint(y / 2)) return with_sign_of(result, x);
  }
  return result;
}

// The sine and cosine.

/// sin(x + quarter_turns * pi / 2) for a large positive `x`, by the bits of 1 / pi that count.
inline float sine_of_large(float x, std::uint64_t quarter_turns) {
  static constexpr std::uint64_t inverse_pi[] = {0, 0x517cc1b727220a94, 0xfe13abe8fa9a6ee0,
                                                 0x6db14acc9e21c821, 0};
  const std::uint32_t start = (bits(x) >> 23) - 87;
  const auto window = [&](std::uint32_t word) {
    return inverse_pi[word] << start % 64 | inverse_pi[word + 1] >> 1 >> (63 - start % 64);
  };
  const std::uint64_t digits = (bits(x) & 0x7f'ffff) | 0x80'0000;
  const std::uint64_t turns = digits * window(start / 64) +
                              (digits * (window(start / 64 + 1) >> 32) >> 32) +
                              (quarter_turns << 62);
  const double rest =
      static_cast<double>(static_cast<std::int64_t>(turns << 1)) * (0x1p-64 * std::numbers::pi);
  const std::uint32_t sign = (turns + (std::uint64_t{1} << 62)) >> 63 << 31;
  return elementary::reduced_sine(static_cast<float>(rest), 0, sign) + (x - x);
}

inline float sin(float x) {
  if (rarely(abs(x) > elementary::largest_angle))
    return sine_of_large(abs(x), 0) * with_sign_of(1.0F, x);
  return elementary::sin(x);
}

inline float cos(float x) {
  return rarely(abs(x) > elementary::largest_angle) ? sine_of_large(abs(x), 1) : elementary::cos(x);
}

inline constexpr double largest_double_angle = 0x1p30;

/// As `elementary::reduced_sine`.
inline double reduced_sine(double x, double half_turns, std::uint64_t sign) {
  double r = fma(-half_turns, 0x1.921fb54442d18p1, x);
  r = fma(-half_turns, 0x1.1a62633145c07p-53, r);
  r = fma(-half_turns, -0x1.f1976b7ed8fbcp-109, r);
  const double z = r * r;
  const double tail = // 2^-62
      horner(z, -0x1.5555555555555p-3, 0x1.11111111110cbp-7, -0x1.a01a01a01518fp-13,
             0x1.71de3a52c1acbp-19, -0x1.ae6454e4ca39ap-26, 0x1.6123d150e8fd6p-33,
             -0x1.ae44a91dd498ap-41, 0x1.8851e026e26edp-49);
  return from_bits<double>(bits(fma(z * r, tail, r)) ^ sign);
}

/// These two are for angles up to `largest_double_angle`.
inline double sin(double x) {
  const double rounded = fma(abs(x), std::numbers::inv_pi, rounder<double>);
  return reduced_sine(abs(x), rounded - rounder<double>,
                      bits(rounded) << 63 ^ bits(x) ^ bits(abs(x)));
}

inline double cos(double x) {
  const double rounded = fma(abs(x), std::numbers::inv_pi, 0.5) + rounder<double>;
  return reduced_sine(abs(x), rounded - rounder<double> - 0.5, bits(rounded) << 63);
}

// The hyperbolic functions, and the error function.

/// e^x / 2, which overflows only where that does.
inline float half_exp(float x) {
  return rarely(x > 88) ? power_of_two(x - 44, log2_e) * 0x1.64b41cp62F
                        : power_of_two(x, log2_e) / 2;
}

inline float cosh(float x) {
  const float half = half_exp(abs(x));
  return fma(approximate::quick_reciprocal(half), 0.25F, half);
}

inline float sinh(float x) {
  const float z = x * x, half = half_exp(abs(x));
  const float small =
      fma(z * horner(z, 1.0 / 6, 1.0 / 120, 1.0 / 5040, 1.0 / 362880), abs(x), abs(x));
  return with_sign_of(z < 1 ? small : fma(approximate::quick_reciprocal(half), -0.25F, half), x);
}

inline double tanh(double x) {
  const double growth = elementary::expm1(2 * (abs(x) > 20 ? 20 : abs(x)));
  return with_sign_of(growth * reciprocal(growth + 2), x);
}

inline float tanh(float x) {
  const float z = x * x; // 2^-23
  const float small = fma(
      z * horner(z, -0x1.555378p-2, 0x1.10a932p-3, -0x1.abe094p-5, 0x1.0040f4p-6), abs(x), abs(x));
  const float growth = approximate::quick_exp2(abs(x) * (2 * log2_e.high));
  const float large = fma(approximate::quick_reciprocal(growth + 1), -2, 1);
  return with_sign_of(abs(x) < 0.6F ? small : large, x);
}

inline float erf(float x) {
  if (!(abs(x) >= 1)) // 2^-29
    return x * horner(x * x, 0x1.20dd74p0, -0x1.81273ep-2, 0x1.ce2d2p-4, -0x1.b7fbb4p-6,
                      0x1.5419f4p-8, -0x1.a485e2p-11, 0x1.4ae4b6p-14);
  const float log2_of_erfc = // 2^-27 of the result
      horner(__builtin_fminf(abs(x), 4), -0x1.157706p-10, -0x1.9faa6ep0, -0x1.d96b48p-1,
             -0x1.295cd6p-3, 0x1.e7a79p-6, -0x1.f3074ap-9, 0x1.d2a36p-13);
  return with_sign_of(1 - approximate::quick_exp2(log2_of_erfc), x);
}

} // namespace gpu
