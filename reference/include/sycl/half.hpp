#pragma once

#include <sycl/detail/vector/binary16.hpp>

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <type_traits>
#include <typeindex> // The smallest header that declares std::hash.

namespace sycl {

/// Deprecated: use `std::byte`. @clause{scalar-byte}
using byte = std::uint8_t;

class half;

namespace ext::oneapi {
class bfloat16;
}

namespace detail {

/// An operand that takes part in half-precision arithmetic, and does not widen it.
/// @clause{half-mixed-arithmetic}
template <typename T>
concept half_operand = std::is_same_v<T, half> || std::is_integral_v<T>;

/// `half`, `float` or `double`.
template <typename T>
concept floating = std::is_same_v<T, float> || std::is_same_v<T, double> || std::is_same_v<T, half>;

/// Those, and `bfloat16`, which the built-in functions of SYCL do not take.
template <typename T>
concept fractional = floating<T> || std::is_same_v<T, ext::oneapi::bfloat16>;

/// The built-in type in which arithmetic on a floating-point type is done.
template <typename T>
using widened_t = std::conditional_t<fractional<T> && sizeof(T) < sizeof(float), float, T>;

} // namespace detail

/// An IEEE 754 binary16 number.
///
/// It holds a 16-bit integer, so every compiler lays it out and passes it in the same way.
/// Arithmetic is done in `float`, which is wide enough for the second rounding to be harmless.
/// Comparisons, and arithmetic with `float` or `double`, are the built-in ones.
/// @clause{half-format} @clause{half-conversion} @clause{half-arithmetic}
/// @clause{half-mixed-arithmetic} @clause{half-needs-fp16}
class half {
public:
  half() = default;

  /// Rounds to the nearest value, ties to even.
  template <typename T>
    requires std::is_arithmetic_v<T> || (std::is_enum_v<T> && std::is_convertible_v<T, int>) ||
             std::is_same_v<T, ext::oneapi::bfloat16>
  constexpr half(T value) noexcept
      : bits_(detail::encode_binary16(
            static_cast<
                std::conditional_t<std::is_floating_point_v<T> && (sizeof(T) > 4), double, float>>(
                value))) {}

  /// The exact value.
  /// @clause{half-comparison} @clause{half-stream}
  constexpr operator float() const noexcept { return detail::decode_binary16(bits_); }

// @clause{half-arithmetic}
#define REFSYCL_HALF_OPERATOR(op)                                                                  \
  template <detail::half_operand Left, detail::half_operand Right>                                 \
  friend constexpr half operator op(Left lhs, Right rhs) noexcept {                                \
    return static_cast<float>(half(lhs)) op static_cast<float>(half(rhs));                         \
  }                                                                                                \
  template <typename Right>                                                                        \
    requires std::is_convertible_v<Right, half>                                                    \
  constexpr half& operator op## = (Right rhs) noexcept {                                           \
    return *this = *this op rhs;                                                                   \
  }
  REFSYCL_HALF_OPERATOR(+)
  REFSYCL_HALF_OPERATOR(-)
  REFSYCL_HALF_OPERATOR(*)
  REFSYCL_HALF_OPERATOR(/)
#undef REFSYCL_HALF_OPERATOR

  /// @name Signs and increments
  /// @clause{half-arithmetic}
  /// @{
  constexpr half operator+() const noexcept { return *this; }
  constexpr half operator-() const noexcept {
    half negated = *this;
    negated.bits_ ^= 0x8000U;
    return negated;
  }

  constexpr half& operator++() noexcept { return *this = static_cast<float>(*this) + 1; }
  constexpr half& operator--() noexcept { return *this = static_cast<float>(*this) - 1; }
  constexpr half operator++(int) noexcept {
    const half before = *this;
    ++*this;
    return before;
  }
  constexpr half operator--(int) noexcept {
    const half before = *this;
    --*this;
    return before;
  }
  /// @}

  /// Reads a number and rounds it. Output goes through the conversion to `float`.
  /// @clause{half-stream}
  template <typename Char, typename Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in,
                                                      half& value) {
    if (double read{}; in >> read) value = read;
    return in;
  }

private:
  std::uint16_t bits_;
};

} // namespace sycl

/// The properties of binary16. @clause{half-limits}
template <>
class std::numeric_limits<sycl::half> : public std::numeric_limits<float> {
  static constexpr sycl::half of(std::uint16_t bits) noexcept {
    return sycl::detail::from_bits<sycl::half>(bits);
  }

public:
  static constexpr int digits = 11;
  static constexpr int digits10 = 3;
  static constexpr int max_digits10 = 5;
  static constexpr int min_exponent = -13;
  static constexpr int min_exponent10 = -4;
  static constexpr int max_exponent = 16;
  static constexpr int max_exponent10 = 4;

  static constexpr sycl::half min() noexcept { return of(0x0400); }
  static constexpr sycl::half max() noexcept { return of(0x7bff); }
  static constexpr sycl::half lowest() noexcept { return of(0xfbff); }
  static constexpr sycl::half epsilon() noexcept { return of(0x1400); }
  static constexpr sycl::half round_error() noexcept { return of(0x3800); }
  static constexpr sycl::half infinity() noexcept { return of(0x7c00); }
  static constexpr sycl::half quiet_NaN() noexcept { return of(0x7e00); }
  static constexpr sycl::half signaling_NaN() noexcept { return of(0x7d00); }
  static constexpr sycl::half denorm_min() noexcept { return of(0x0001); }
};

/// Equal values, the two zeros among them, have equal hashes. @clause{half-hash}
template <>
struct std::hash<sycl::half> {
  std::size_t operator()(sycl::half value) const noexcept {
    return value == 0 ? 0 : sycl::detail::to_bits(value);
  }
};
