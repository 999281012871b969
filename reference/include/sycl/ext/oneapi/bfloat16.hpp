#pragma once

// sycl_ext_oneapi_bfloat16.

#include <sycl/half.hpp>

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <limits>
#include <type_traits>

namespace sycl {
namespace detail {

/// The upper half of a `float`, rounded to nearest, ties to even. @clause{bfloat16-conversion}
constexpr std::uint16_t encode_bfloat16(float value) noexcept {
  const std::uint32_t bits = to_bits(value);
  if ((bits & ~sign_bit<float>) > 0x7f800000U) return static_cast<std::uint16_t>(bits >> 16 | 0x40);
  return static_cast<std::uint16_t>((bits + 0x7fffU + (bits >> 16 & 1)) >> 16);
}

/// An operand of the arithmetic of `bfloat16`. Unlike with `half`, none widens the result.
template <typename T>
concept bfloat16_operand = fractional<T> || std::is_arithmetic_v<T>;

} // namespace detail

namespace ext::oneapi {

/// A number with the range of `float` and eight significant bits.
///
/// Arithmetic is done in `float`, so a kernel needs no aspect for it.
/// @clause{bfloat16-format} @clause{bfloat16-conversion} @clause{bfloat16-arithmetic}
class bfloat16 {
public:
  bfloat16() = default;

  /// Rounds to the nearest value, ties to even. Another number becomes a `float` first.
  template <typename T>
    requires std::is_convertible_v<const T&, float>
  constexpr bfloat16(const T& value) noexcept
      : bits_(sycl::detail::encode_bfloat16(static_cast<float>(value))) {}

  /// The exact value.
  constexpr operator float() const noexcept {
    return sycl::detail::from_bits<float>(std::uint32_t{bits_} << 16);
  }

// @clause{bfloat16-arithmetic}
#define REFSYCL_BFLOAT16_OPERATOR(op)                                                              \
  template <sycl::detail::bfloat16_operand Left, sycl::detail::bfloat16_operand Right>             \
  friend constexpr bfloat16 operator op(Left lhs, Right rhs) noexcept {                            \
    return static_cast<float>(lhs) op static_cast<float>(rhs);                                     \
  }                                                                                                \
  template <typename Right>                                                                        \
    requires std::is_convertible_v<Right, float>                                                   \
  constexpr bfloat16& operator op## = (Right rhs) noexcept {                                       \
    return *this = static_cast<float>(*this) op static_cast<float>(rhs);                           \
  }
  REFSYCL_BFLOAT16_OPERATOR(+)
  REFSYCL_BFLOAT16_OPERATOR(-)
  REFSYCL_BFLOAT16_OPERATOR(*)
  REFSYCL_BFLOAT16_OPERATOR(/)
#undef REFSYCL_BFLOAT16_OPERATOR

  /// @name Signs and increments
  /// @clause{bfloat16-arithmetic}
  /// @{
  constexpr bfloat16 operator+() const noexcept { return *this; }
  constexpr bfloat16 operator-() const noexcept {
    return sycl::detail::from_bits<bfloat16>(bits_ ^ sycl::detail::sign_bit<std::uint16_t>);
  }
  constexpr bfloat16& operator++() noexcept { return *this += 1; }
  constexpr bfloat16& operator--() noexcept { return *this -= 1; }
  constexpr bfloat16 operator++(int) noexcept {
    const bfloat16 before = *this;
    ++*this;
    return before;
  }
  constexpr bfloat16 operator--(int) noexcept {
    const bfloat16 before = *this;
    --*this;
    return before;
  }
  /// @}

  /// Reads a number and rounds it. Output goes through the conversion to `float`.
  /// @clause{bfloat16-library}
  template <typename Char, typename Traits>
  friend std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in,
                                                      bfloat16& value) {
    if (float read{}; in >> read) value = read;
    return in;
  }

private:
  std::uint16_t bits_;
};

} // namespace ext::oneapi
} // namespace sycl

/// @clause{bfloat16-library}
template <>
class std::numeric_limits<sycl::ext::oneapi::bfloat16> : public std::numeric_limits<float> {
  using number = sycl::ext::oneapi::bfloat16;
  static constexpr number of(std::uint16_t bits) noexcept {
    return sycl::detail::from_bits<number>(bits);
  }

public:
  static constexpr bool is_iec559 = false;
  static constexpr int digits = 8;
  static constexpr int digits10 = 2;
  static constexpr int max_digits10 = 4;

  static constexpr number min() noexcept { return of(0x0080); }
  static constexpr number max() noexcept { return of(0x7f7f); }
  static constexpr number lowest() noexcept { return of(0xff7f); }
  static constexpr number epsilon() noexcept { return of(0x3c00); }
  static constexpr number round_error() noexcept { return of(0x3f00); }
  static constexpr number infinity() noexcept { return of(0x7f80); }
  static constexpr number quiet_NaN() noexcept { return of(0x7fc0); }
  static constexpr number signaling_NaN() noexcept { return of(0x7fa0); }
  static constexpr number denorm_min() noexcept { return of(0x0001); }
};

/// Equal values, the two zeros among them, have equal hashes. @clause{bfloat16-library}
template <>
struct std::hash<sycl::ext::oneapi::bfloat16> {
  std::size_t operator()(sycl::ext::oneapi::bfloat16 value) const noexcept {
    return value == 0 ? 0 : sycl::detail::to_bits(value);
  }
};
