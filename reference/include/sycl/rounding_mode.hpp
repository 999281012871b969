#pragma once

#include <sycl/half.hpp>

#include <cstddef>
#include <limits>
#include <type_traits>

namespace sycl {

/// How `vec::convert` rounds a value that the new element type cannot hold.
/// @clause{convert-to-integer} @clause{convert-to-floating} @clause{convert-automatic}
/// @clause{convert-modes}
enum class rounding_mode : int {
  automatic, ///< `rte` from a floating-point element type, `rtz` from an integer one.
  rte,       ///< To the nearest value, ties to even.
  rtz,       ///< Toward zero.
  rtp,       ///< Toward positive infinity.
  rtn,       ///< Toward negative infinity.
};

namespace detail {

/// Rounds to a whole number, except toward zero, which the cast to an integer does anyway.
/// @clause{convert-to-integer} @clause{convert-modes}
template <rounding_mode Mode, typename Float>
Float round_before_cast(Float value) {
  constexpr bool single = std::is_same_v<Float, float>;
  if constexpr (Mode == rounding_mode::rte && single) return __builtin_rintf(value);
  if constexpr (Mode == rounding_mode::rtp && single) return __builtin_ceilf(value);
  if constexpr (Mode == rounding_mode::rtn && single) return __builtin_floorf(value);
  if constexpr (Mode == rounding_mode::rte && !single) return __builtin_rint(value);
  if constexpr (Mode == rounding_mode::rtp && !single) return __builtin_ceil(value);
  if constexpr (Mode == rounding_mode::rtn && !single) return __builtin_floor(value);
  return value;
}

/// The sign of `nearest - exact`, where `nearest` came from rounding `exact`; 0 for a NaN.
template <typename Float, typename From>
constexpr int rounding_direction(Float nearest, From exact) {
  if constexpr (std::is_integral_v<From>) {
    // Rounding can leave the range of the integer type, where the cast below is undefined.
    constexpr Float limit =
        Float{2} * static_cast<Float>(1ULL << (std::numeric_limits<From>::digits - 1));
    if (nearest >= limit) return 1;
    if (nearest < -limit) return -1;
  }
  const auto restored = static_cast<From>(nearest);
  return int{restored > exact} - int{restored < exact};
}

/// Converts with a directed rounding: rounds to nearest, then steps back if that went the wrong
/// way.
/// @clause{convert-to-floating} @clause{convert-modes}
template <typename To, rounding_mode Mode, typename From>
constexpr To round_directed(From exact) {
  const auto nearest = static_cast<To>(exact);
  const bool negative = (to_bits(nearest) & sign_bit<To>) != 0;
  const bool upward = Mode == rounding_mode::rtp || (Mode == rounding_mode::rtz && negative);
  if (rounding_direction(static_cast<widened_t<To>>(nearest), exact) != (upward ? -1 : 1)) {
    return nearest;
  }
  const bits_t<To> bits = to_bits(nearest);
  return from_bits<To>(static_cast<bits_t<To>>(upward == negative ? bits - 1 : bits + 1));
}

/// Converts one element of a `vec`.
template <typename To, rounding_mode Mode, typename From>
constexpr To convert_element(From value) {
  using enum rounding_mode;
  // @clause{convert-automatic}
  constexpr rounding_mode mode = Mode != automatic ? Mode : fractional<From> ? rte : rtz;
  if constexpr (std::is_same_v<From, std::byte>) {
    return static_cast<To>(static_cast<unsigned char>(value));
  } else if constexpr (fractional<From> && std::is_same_v<To, bool>) {
    const auto whole = round_before_cast<mode, widened_t<From>>(value);
    return !(whole > -1 && whole < 1);
  } else if constexpr (fractional<From> && !fractional<To>) {
    using integer = std::conditional_t<std::is_enum_v<To>, unsigned char, To>;
    return To{static_cast<integer>(round_before_cast<mode, widened_t<From>>(value))};
  } else if constexpr (fractional<From> && !std::is_same_v<From, widened_t<From>> &&
                       !std::is_same_v<From, To>) {
    return convert_element<To, mode, float>(value); // @clause{bfloat16-vectors}
  } else if constexpr (fractional<To> && mode != rte &&
                       std::numeric_limits<From>::digits > std::numeric_limits<To>::digits) {
    return round_directed<To, mode>(value);
  } else {
    return static_cast<To>(value);
  }
}

} // namespace detail
} // namespace sycl
