#pragma once

// Conversions between IEEE 754 binary16 and the wider formats. They use no half-precision
// instruction, so they give the same bits on every device and in constant expressions.

#include <sycl/detail/abi/device_intrinsics.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>

namespace sycl::detail {

template <std::size_t Bytes>
struct integers_of_size;

template <>
struct integers_of_size<1> {
  using signed_type = std::int8_t;
  using unsigned_type = std::uint8_t;
};
template <>
struct integers_of_size<2> {
  using signed_type = std::int16_t;
  using unsigned_type = std::uint16_t;
};
template <>
struct integers_of_size<4> {
  using signed_type = std::int32_t;
  using unsigned_type = std::uint32_t;
};
template <>
struct integers_of_size<8> {
  using signed_type = std::int64_t;
  using unsigned_type = std::uint64_t;
};

/// The unsigned integer type that is as wide as `T`.
template <typename T>
using bits_t = typename integers_of_size<sizeof(T)>::unsigned_type;

template <typename T>
constexpr bits_t<T> to_bits(T value) noexcept {
  return __builtin_bit_cast(bits_t<T>, value);
}

template <typename T>
constexpr T from_bits(bits_t<T> bits) noexcept {
  return __builtin_bit_cast(T, bits);
}

/// The most significant bit of `T`.
template <typename T>
inline constexpr bits_t<T> sign_bit = bits_t<T>{1} << (8 * sizeof(T) - 1);

/// Makes the kernel that reaches this call need `aspect::fp16`.
/// @clause{opencl-half-types} @clause{half-needs-fp16} @clause{optional-feature-use}
constexpr void use_fp16() noexcept {
#ifdef __SYCL_DEVICE_ONLY__
  if (!__builtin_is_constant_evaluated()) __refsycl_uses_aspect(aspect::fp16);
#endif
}

/// Rounds a `float` or a `double` to the nearest binary16 value, ties to even.
/// @clause{opencl-half-arithmetic} @clause{half-conversion} @clause{half-format}
template <typename Float>
constexpr std::uint16_t encode_binary16(Float value) noexcept {
  // @clause{half-needs-fp16}
  use_fp16();
#ifdef __SYCL_DEVICE_ONLY__
  if constexpr (sizeof(Float) == sizeof(float))
    if (!__builtin_is_constant_evaluated() && (__refsycl_is_cpu() || __refsycl_has_warps()))
      return __refsycl_encode_half(value);
#endif
  using bits = bits_t<Float>;
  constexpr int fraction_bits = std::numeric_limits<Float>::digits - 1;
  constexpr int dropped_bits = fraction_bits - 10;
  constexpr bits bias = std::numeric_limits<Float>::max_exponent - 1;

  const bits sign = (to_bits(value) & sign_bit<Float>) >> (8 * sizeof(Float) - 16);
  const bits magnitude = to_bits(value) & ~sign_bit<Float>;
  bits encoded = 0x7c00;
  if (magnitude < (bias - 14) << fraction_bits) {
    // The sum's last place is worth 2^-24, so the addition itself rounds to a subnormal half.
    constexpr bits anchor = (bias + fraction_bits - 24) << fraction_bits;
    encoded = to_bits(from_bits<Float>(magnitude) + from_bits<Float>(anchor)) - anchor;
  } else if (magnitude < (bias + 16) << fraction_bits) {
    // A carry out of the fraction raises the exponent, up to that of infinity.
    const bits rounding = (bits{1} << (dropped_bits - 1)) - 1 + (magnitude >> dropped_bits & 1);
    encoded = (magnitude - ((bias - 15) << fraction_bits) + rounding) >> dropped_bits;
  } else if (magnitude > (2 * bias + 1) << fraction_bits) {
    encoded = 0x7e00 | (magnitude >> dropped_bits & 0x3ff);
  }
  return static_cast<std::uint16_t>(sign | encoded);
}

/// The exact value of a binary16 encoding.
/// @clause{half-format} @clause{half-mixed-arithmetic}
constexpr float decode_binary16(std::uint16_t encoded) noexcept {
  // @clause{half-needs-fp16}
  use_fp16();
#ifdef __SYCL_DEVICE_ONLY__
  if (!__builtin_is_constant_evaluated() && (__refsycl_is_cpu() || __refsycl_has_warps()))
    return __refsycl_decode_half(encoded);
#endif
  const std::uint32_t magnitude = encoded & 0x7fffU;
  const std::uint32_t rebias = magnitude < 0x7c00 ? 127 - 15 : 255 - 31;
  const std::uint32_t widened = magnitude < 0x400
                                    ? to_bits(static_cast<float>(magnitude) * 0x1p-24F)
                                    : (magnitude << 13) + (rebias << 23);
  return from_bits<float>((encoded & 0x8000U) << 16 | widened);
}

} // namespace sycl::detail
