#pragma once

// The integer functions, but for min, max and clamp, which common.hpp has for all numbers.

#include <sycl/builtins/generic.hpp>
#include <sycl/detail/abi/device_intrinsics.hpp>

#include <cstdint>
#include <limits>
#include <type_traits>

REFSYCL_DEVICE_FUNCTION(mul_hi)

namespace sycl {
namespace detail {
namespace integer {

template <typename T>
inline constexpr int width = 8 * sizeof(T);

/// The bits of `x`, in a type whose arithmetic wraps and is not promoted to `int`.
template <typename T>
auto wrapping(T x) {
  using bits = std::make_unsigned_t<T>;
  return static_cast<std::common_type_t<bits, unsigned>>(static_cast<bits>(x));
}

template <typename T>
bool is_negative(T x) {
  return std::is_signed_v<T> && (wrapping(x) & sign_bit<T>) != 0;
}

/// The value at which a result saturates.
template <typename T>
T limit(bool lower) {
  return lower ? std::numeric_limits<T>::min() : std::numeric_limits<T>::max();
}

/// @clause{integer-abs}
template <typename T>
T abs(T x) {
  REFSYCL_EXPECT(!is_negative(x) || x != limit<T>(true), clause{"integer-abs-overflow"},
                 "the result of abs does not fit in its type");
  return is_negative(x) ? static_cast<T>(-wrapping(x)) : x;
}

/// @clause{integer-abs-diff}
template <typename T>
T abs_diff(T x, T y) {
  const auto distance =
      static_cast<T>(x < y ? wrapping(y) - wrapping(x) : wrapping(x) - wrapping(y));
  REFSYCL_EXPECT(!is_negative(distance), clause{"integer-abs-overflow"},
                 "the result of abs_diff does not fit in its type");
  return distance;
}

/// @clause{integer-saturation}
template <typename T>
T add_sat(T x, T y) {
  const auto sum = static_cast<T>(wrapping(x) + wrapping(y));
  return (sum < x) == is_negative(y) ? sum : limit<T>(is_negative(y));
}

/// @clause{integer-saturation}
template <typename T>
T sub_sat(T x, T y) {
  const auto difference = static_cast<T>(wrapping(x) - wrapping(y));
  return (difference > x) == is_negative(y) ? difference : limit<T>(!is_negative(y));
}

/// @clause{integer-halving-add}
template <typename T>
T hadd(T x, T y) {
  return static_cast<T>((x & y) + ((x ^ y) >> 1));
}

/// @clause{integer-halving-add}
template <typename T>
T rhadd(T x, T y) {
  return static_cast<T>((x | y) - ((x ^ y) >> 1));
}

/// @clause{integer-bit-counts}
template <typename T>
T clz(T x) {
  if (x == 0) return width<T>;
  if constexpr (sizeof(T) > 4) return __builtin_clzll(wrapping(x));
  return static_cast<T>(__builtin_clz(wrapping(x)) - (32 - width<T>));
}

/// @clause{integer-bit-counts}
template <typename T>
T ctz(T x) {
  if (x == 0) return width<T>;
  return static_cast<T>(sizeof(T) > 4 ? __builtin_ctzll(wrapping(x)) : __builtin_ctz(wrapping(x)));
}

/// @clause{integer-bit-counts}
template <typename T>
T popcount(T x) {
  return static_cast<T>(sizeof(T) > 4 ? __builtin_popcountll(wrapping(x))
                                      : __builtin_popcount(wrapping(x)));
}

/// @clause{integer-rotate}
template <typename T>
T rotate(T x, T count) {
  constexpr unsigned mask = width<T> - 1;
  return static_cast<T>(wrapping(x) << (wrapping(count) & mask) |
                        wrapping(x) >> (-wrapping(count) & mask));
}

/// @clause{integer-mul-hi}
template <typename T>
T mul_hi(T x, T y) {
  using word = std::conditional_t<std::is_signed_v<T>, std::int64_t, std::uint64_t>;
  if constexpr (sizeof(T) < sizeof(word)) {
    return static_cast<T>(word{x} * word{y} >> width<T>);
  } else {
#ifdef __SYCL_DEVICE_ONLY__
    return __refsycl_ocl_mul_hi<word>(word{x}, word{y});
#else
    using double_word = std::conditional_t<std::is_signed_v<T>, __int128_t, __uint128_t>;
    return static_cast<T>(double_word{x} * double_word{y} >> width<T>);
#endif
  }
}

/// @clause{integer-mul-hi}
template <typename T>
T mad_hi(T a, T b, T c) {
  return static_cast<T>(wrapping(integer::mul_hi(a, b)) + wrapping(c));
}

// @clause{integer-24-bit-range}
template <typename T>
bool fits_in_24_bits(T x) {
  return wrapping(x) + (std::is_signed_v<T> ? 1U << 23 : 0U) < 1U << 24;
}

/// @clause{integer-24-bit} @clause{integer-wrapping}
template <typename T>
T mad24(T a, T b, T c) {
  REFSYCL_EXPECT(fits_in_24_bits(a) && fits_in_24_bits(b), clause{"integer-24-bit-range"},
                 "a factor of mul24 or mad24 does not fit in 24 bits");
  return static_cast<T>(wrapping(a) * wrapping(b) + wrapping(c));
}

/// @clause{integer-24-bit}
template <typename T>
T mul24(T x, T y) {
  return integer::mad24(x, y, T{0});
}

/// Computes the sum at twice the width; it fits if the upper half only extends the lower one.
/// @clause{integer-saturation}
template <typename T>
T mad_sat(T a, T b, T c) {
  const auto lower = static_cast<T>(wrapping(a) * wrapping(b) + wrapping(c));
  const bool carry = wrapping(lower) < wrapping(c);
  const auto upper = static_cast<T>(wrapping(integer::mul_hi(a, b)) + carry - is_negative(c));
  return upper == static_cast<T>(is_negative(lower) ? -1 : 0) ? lower
                                                              : limit<T>(is_negative(upper));
}

/// The integer type with the signedness of `T` and twice its width.
template <typename T, typename Integers = integers_of_size<2 * sizeof(T)>>
using doubled_t = std::conditional_t<std::is_signed_v<T>, typename Integers::signed_type,
                                     typename Integers::unsigned_type>;

// @clause{integer-upsample}
template <typename T>
doubled_t<T> upsample(T hi, bits_t<T> lo) {
  return static_cast<doubled_t<T>>(doubled_t<T>{hi} << width<T> | lo);
}

} // namespace integer

template <typename X>
concept generic_int32 = one_of<scalar_t<X>, std::int32_t, std::uint32_t>;

template <typename X>
concept upsampled = fixed_width_integer<scalar_t<X>> && sizeof(scalar_t<X>) < 8;

} // namespace detail

REFSYCL_ELEMENTWISE_1(abs, generic_integer, detail::integer)
REFSYCL_ELEMENTWISE_1(clz, generic_integer, detail::integer)
REFSYCL_ELEMENTWISE_1(ctz, generic_integer, detail::integer)
REFSYCL_ELEMENTWISE_1(popcount, generic_integer, detail::integer)
REFSYCL_ELEMENTWISE_2(abs_diff, generic_integer, detail::integer)
REFSYCL_ELEMENTWISE_2(add_sat, generic_integer, detail::integer)
REFSYCL_ELEMENTWISE_2(hadd, generic_integer, detail::integer)
REFSYCL_ELEMENTWISE_2(mul_hi, generic_integer, detail::integer)
REFSYCL_ELEMENTWISE_2(rhadd, generic_integer, detail::integer)
REFSYCL_ELEMENTWISE_2(rotate, generic_integer, detail::integer)
REFSYCL_ELEMENTWISE_2(sub_sat, generic_integer, detail::integer)
REFSYCL_ELEMENTWISE_3(mad_hi, generic_integer, detail::integer)
REFSYCL_ELEMENTWISE_3(mad_sat, generic_integer, detail::integer)
REFSYCL_ELEMENTWISE_2(mul24, generic_int32, detail::integer)
REFSYCL_ELEMENTWISE_3(mad24, generic_int32, detail::integer)

/// Joins two halves into integers of twice their width. @clause{integer-upsample}
template <detail::upsampled Hi, detail::shaped_like<Hi, detail::bits_t<detail::scalar_t<Hi>>> Lo>
auto upsample(Hi hi, Lo lo) {
  using Result = detail::reshaped_t<Hi, detail::integer::doubled_t<detail::scalar_t<Hi>>>;
  REFSYCL_EACH_ELEMENT(Result, detail::integer::upsample(REFSYCL_ELEMENT(hi), REFSYCL_ELEMENT(lo)));
}

} // namespace sycl
