#pragma once

// The most used mathematical functions, for processors that have fused multiply-add. They have no
// tables and hardly a branch, so they vectorise, and unlike a library's they are inlined. Each
// polynomial is a minimax fit by Remez's method, and its comment gives its relative error.

#include <bit>
#include <cstdint>
#include <limits>
#include <numbers>

#pragma clang fp contract(off) // Some steps recover what the one before them rounded away.

namespace elementary {

template <class T>
using bits_of = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

template <class T>
constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;
template <class T>
constexpr int bias = std::numeric_limits<T>::max_exponent - 1;
/// A small number that is added to it is rounded to a whole one, which the low bits then hold.
template <class T>
constexpr T rounder = 3 * static_cast<T>(bits_of<T>{1} << (fraction_bits<T> - 1));

template <class T>
bits_of<T> bits(T x) {
  return __builtin_bit_cast(bits_of<T>, x);
}
template <class T>
T from_bits(bits_of<T> word) {
  return __builtin_bit_cast(T, word);
}
template <class T>
T fma(T a, std::type_identity_t<T> b, std::type_identity_t<T> c) {
  return __builtin_elementwise_fma(a, b, c);
}
template <class T>
T abs(T x) {
  return __builtin_elementwise_abs(x);
}

template <class T>
T rint(T x) {
  return __builtin_elementwise_roundeven(x);
}

/// Horner's rule for the first coefficient, the third, and so on.
template <class T, class... Rest>
T alternate_terms(T square, double lowest, double /*skipped*/ = 0, Rest... rest) {
  if constexpr (sizeof...(Rest) == 0)
    return static_cast<T>(lowest);
  else
    return fma(alternate_terms(square, rest...), square, static_cast<T>(lowest));
}

/// The coefficients are in rising order. The even and the odd terms are summed side by side.
template <class T, class... Rest>
T polynomial(T x, double lowest, Rest... rest) {
  return fma(alternate_terms(x * x, rest...), x, alternate_terms(x * x, lowest, rest...));
}

/// A number as the sum of two, of which the second is far smaller.
template <class T>
struct pair {
  T high, low;
};

template <class T>
constexpr pair<T> ln_2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};
template <>
inline constexpr pair<float> ln_2<float> = {0x1.62e43p-1F, -0x1.05c61p-29F};
template <class T>
constexpr pair<T> log10_2 = {0x1.34413509f79ffp-2, -0x1.9dc1da994fd21p-59};
template <>
inline constexpr pair<float> log10_2<float> = {0x1.344136p-2F, -0x1.ec10cp-27F};

// Exponentials.

/// (e^r - 1 - r) / r^2, for |r| up to ln(2) / 2, as exactly as a `Result` needs it.
template <class Result, class T>
T exponential_tail(T r) {
  if constexpr (sizeof(Result) == 4) // 2^-29 of e^r
    return polynomial(r, 0x1.0000000b04b9fp-1, 0x1.5555548ea0e2fp-3, 0x1.5554eb3075d08p-5,
                      0x1.11128b77a91f2p-7, 0x1.6d4106000cf73p-10, 0x1.9e5dacded8896p-13);
  else // 2^-59 of e^r
    return polynomial(r, 0x1p-1, 0x1.5555555555557p-3, 0x1.555555555553cp-5, 0x1.111111111013cp-7,
                      0x1.6c16c16c23d3p-10, 0x1.a01a01abbd3ep-13, 0x1.a01a0157373fcp-16,
                      0x1.71de02a1b7bfbp-19, 0x1.27e598e01b96p-22, 0x1.af4d262828c9dp-26,
                      0x1.1e37920a013adp-29);
}

/// An exponent, as a multiple of `unit`, where e^unit is 2, and a rest.
template <class T>
struct power_of_two {
  /// Beyond the limits every result has overflowed or is zero. A NaN passes them.
  power_of_two(T exponent, T per_unit) {
    const T limit = (bias<T> + fraction_bits<T> + 8) / per_unit;
    limited = exponent > limit ? limit : exponent;
    limited = limited < -limit ? -limit : limited;
    biased = fma(limited, per_unit, rounder<T> + 2 * bias<T>);
    count = biased - (rounder<T> + 2 * bias<T>);
  }

  T rest(pair<T> unit) const { return fma(-count, unit.low, fma(-count, unit.high, limited)); }

  /// In two steps, each by a normal number.
  T scale(T x) const {
    const bits_of<T> both = bits(biased), half = both >> 1;
    return x * from_bits<T>(half << fraction_bits<T>) *
           from_bits<T>((both - half) << fraction_bits<T>);
  }

  template <class Result = T>
  T times_exp(T r) const {
    return scale(1 + fma(r * r, exponential_tail<Result>(r), r));
  }

  T limited, biased, count;
};

template <class T>
T exp(T x) {
  const power_of_two<T> power{x, std::numbers::log2e_v<T>};
  return power.times_exp(power.rest(ln_2<T>));
}

template <class T>
T exp2(T x) {
  const power_of_two<T> power{x, 1};
  return power.times_exp((power.limited - power.count) * ln_2<T>.high);
}

template <class T>
T exp10(T x) {
  const power_of_two<T> power{x, 1 / log10_2<T>.high};
  return power.times_exp(power.rest(log10_2<T>) * std::numbers::ln10_v<T>);
}

/// For an `x` whose power is far from overflow.
template <class T>
T expm1(T x) {
  const power_of_two<T> power{x, std::numbers::log2e_v<T>};
  const T r = power.rest(ln_2<T>), whole = power.scale(1);
  return x == 0 ? x : fma(whole, fma(r * r, exponential_tail<T>(r), r), whole - 1);
}

// Logarithms, of positive normal numbers.

template <class T>
bool is_positive_normal(T x) {
  return (x >= std::numeric_limits<T>::min()) && (x <= std::numeric_limits<T>::max());
}

/// x as 2^exponent * (1 + excess), where the second factor is within a factor of √2 of one.
template <class T>
struct decomposed {
  explicit decomposed(T x) {
    const bits_of<T> field =
        (bits(x) + bits(T{1}) - bits(std::numbers::sqrt2_v<T> / 2)) >> fraction_bits<T>;
    exponent = from_bits<T>(field | bits(rounder<T>)) - (rounder<T> + bias<T>);
    excess = from_bits<T>(bits(x) + bits(T{1}) - (field << fraction_bits<T>)) - 1;
  }

  /// ln(1 + excess), which is 2 artanh(s).
  template <class Result = T>
  T logarithm() const {
    return logarithm_from<Result>(excess / (2 + excess));
  }

  template <class Result = T>
  T logarithm_from(T s) const {
    const T z = s * s, half_square = excess * excess / 2;
    T tail;
    if constexpr (sizeof(T) == 4) // 2^-30
      tail = polynomial(z, 0x1.55557ap-1, 0x1.995e9cp-2, 0x1.31e676p-2);
    else if constexpr (sizeof(Result) == 4) // 2^-37
      tail = polynomial(z, 0x1.555554fd4116fp-1, 0x1.999a7b3ba8ea7p-2, 0x1.2438a8759b16dp-2,
                        0x1.e2fdd1da22973p-3);
    else // 2^-59
      tail = polynomial(z, 0x1.5555555555593p-1, 0x1.999999997fb32p-2, 0x1.24924942179c9p-2,
                        0x1.c71c51e7fb26p-3, 0x1.7466462bc95p-3, 0x1.39a0f51697fe7p-3,
                        0x1.2f0d8dbf1ff7p-3);
    return excess + fma(s, fma(z, tail, half_square), -half_square);
  }

  /// The logarithm in a base in which that of 2 is `of_two`, and that of e is `of_e`.
  T in_base(pair<T> of_two, T of_e) const {
    return fma(exponent, of_two.high, fma(logarithm(), of_e, exponent * of_two.low));
  }

  T exponent, excess;
};

template <class T>
T log(T x) {
  return decomposed{x}.in_base(ln_2<T>, 1);
}
/// The last term makes up for the rounding of the sum.
template <class T>
T log1p(T x) {
  const T sum = 1 + x;
  const decomposed parts{sum};
  const T small = fma(parts.exponent, ln_2<T>.low, (x - (sum - 1)) / sum);
  return x == 0 ? x : fma(parts.exponent, ln_2<T>.high, parts.logarithm() + small);
}
template <class T>
T log10(T x) {
  return decomposed{x}.in_base(log10_2<T>, std::numbers::log10e_v<T>);
}
template <class T>
T log2(T x) {
  const decomposed parts{x};
  return fma(parts.logarithm(), std::numbers::log2e_v<T>, parts.exponent);
}

// Powers, of positive normal numbers, with exponents up to `largest_exponent`.

inline constexpr double largest_exponent = 0x1p40;

inline float pow(float x, float y) {
  const decomposed<double> parts{x};
  const double exponent = y * fma(parts.exponent, ln_2<double>.high, parts.logarithm<float>());
  const power_of_two<double> power{exponent, std::numbers::log2e};
  return static_cast<float>(
      power.times_exp<float>(fma(-power.count, ln_2<double>.high, power.limited)));
}

/// The first must be zero or have the higher exponent.
inline pair<double> exact_sum(double a, double b) { return {a + b, (a - (a + b)) + b}; }
inline pair<double> exact_product(double a, double b) { return {a * b, fma(a, b, -(a * b))}; }

/// Its high part has so few bits that a product with an exponent is exact.
inline constexpr pair<double> short_ln_2{0x1.62e42fefa2p-1, 0x1.9ef35793c7673p-41};

/// To about 63 bits: 2s + s^3 (2/3 + ...), with each large term in two parts.
inline pair<double> long_log(double x) {
  const decomposed parts{x};
  const auto [divisor, divisor_low] = exact_sum(2, parts.excess);
  const double inverse = 1 / divisor, s = parts.excess * inverse;
  const double s_low = fma(-s, divisor_low, fma(-s, divisor, parts.excess)) * inverse;
  const auto [z, z_low] = exact_product(s, s);
  auto [cube, cube_low] = exact_product(z, s);
  cube_low = fma(z_low, s, fma(3 * z, s_low, cube_low));

  constexpr pair<double> two_thirds{0x1.5555555555555p-1, 0x1.5555555555555p-55};
  const double series = polynomial( // 2^-66
      z, two_thirds.low, 0x1.9999999999b33p-2, 0x1.24924924577fep-2, 0x1.c71c722de3d15p-3,
      0x1.745ce9b6aadc5p-3, 0x1.3b1ef464304a9p-3, 0x1.0f7f20806a631p-3, 0x1.0e4a313755e44p-3);
  const auto [tail, tail_low] = exact_product(cube, two_thirds.high);
  const auto [near_one, near_one_low] = exact_sum(2 * s, tail);
  const auto [whole, whole_low] = exact_sum(parts.exponent * short_ln_2.high, near_one);
  const double small = fma(cube_low, two_thirds.high + series, fma(s_low, 2, tail_low)) +
                       fma(parts.exponent, short_ln_2.low, near_one_low + whole_low);
  return exact_sum(whole, fma(cube, series, small));
}

inline double pow(double x, double y) {
  const pair<double> logarithm = long_log(x);
  const auto [exponent, exponent_low] = exact_product(y, logarithm.high);
  const power_of_two<double> power{exponent, std::numbers::log2e};
  const double r = fma(-power.count, short_ln_2.high, power.limited);
  const double r_low = fma(-power.count, short_ln_2.low, fma(y, logarithm.low, exponent_low));
  const auto [start, start_low] = exact_sum(1, r);
  const double tail = r * r * exponential_tail<double>(r);
  return power.scale(start + fma(r_low, start + tail, tail + start_low));
}

// The sine and cosine, of angles up to `largest_angle`.

inline constexpr float largest_angle = 0x1p17F;

/// The sine of `x - half_turns * pi`, which is within a quarter turn of zero. `sign` flips its
/// sign.
inline float reduced_sine(float x, float half_turns, std::uint32_t sign) {
  float r = fma(-half_turns, 0x1.921fb6p1F, x);
  r = fma(-half_turns, -0x1.777a5cp-24F, r);
  r = fma(-half_turns, -0x1.ee59dap-49F, r);
  const float z = r * r; // 2^-34
  const float tail = polynomial(z, -0x1.555556p-3, 0x1.11110cp-7, -0x1.a01792p-13, 0x1.716764p-19,
                                -0x1.999a72p-26);
  return from_bits<float>(bits(fma(z * r, tail, r)) ^ sign);
}

inline float sin(float x) {
  const float rounded = fma(abs(x), std::numbers::inv_pi_v<float>, rounder<float>);
  return reduced_sine(abs(x), rounded - rounder<float>,
                      bits(rounded) << 31 ^ bits(x) ^ bits(abs(x)));
}

inline float cos(float x) {
  const float rounded = fma(abs(x), std::numbers::inv_pi_v<float>, 0.5F) + rounder<float>;
  return reduced_sine(abs(x), rounded - rounder<float> - 0.5F, bits(rounded) << 31);
}

/// sin(pi * x), for |x| up to a half.
template <class T>
T reduced_sinpi(T x) {
  const T z = x * x, pi = std::numbers::pi_v<T>;
  if constexpr (sizeof(T) == 4) // 2^-35
    return fma(x, pi,
               x * polynomial(z, -0x1.777a5cp-24, -0x1.4abbcep2, 0x1.466bcp1, -0x1.32d136p-1,
                              0x1.501462p-4, -0x1.cc99dap-8));
  else // 2^-61
    return fma(x, pi,
               x * polynomial(z, 0x1.1a62633145c07p-53, -0x1.4abbce625be52p2, 0x1.466bc6775aa82p1,
                              -0x1.32d2cce627d1ap-1, 0x1.507834854caf4p-4, -0x1.e3074df53a23ap-8,
                              0x1.e8f365083bcaep-12, -0x1.6f7a5f46b028ap-16,
                              0x1.9d36958489f8ap-21));
}

/// The headers see to the sign of a zero.
template <class T>
T sinpi(T x) {
  const T rest = x - 2 * rint(x / 2);
  return reduced_sinpi(abs(rest) > T{0.5} ? __builtin_elementwise_copysign(T{1}, rest) - rest
                                          : rest);
}

template <class T>
T cospi(T x) {
  return reduced_sinpi(T{0.5} - abs(x - 2 * rint(x / 2)));
}

/// For a positive number below 40, by Stirling's series at x + 7.
inline float tgamma(float x) {
  const double z = x + 7.0, inverse = 1 / z;
  double product = x;
  for (int step = 1; step < 7; ++step) product *= double{x} + step;
  const double series = inverse * polynomial(inverse * inverse, 1.0 / 12, -1.0 / 360, 1.0 / 1260);
  constexpr double sqrt_two_pi = 2.5066282746310007;
  return static_cast<float>(exp(fma(z - 0.5, log(z), series - z)) * sqrt_two_pi / product);
}

/// The remainder of |x| by |y|, from their rounded quotient. That must be below 2^fraction_bits.
template <class T>
T fmod(T x, T y, T quotient) {
  const T rest = fma(-__builtin_elementwise_trunc(quotient), abs(y), abs(x));
  return __builtin_elementwise_copysign(rest < 0 ? rest + abs(y) : rest, x);
}

} // namespace elementary
