#pragma once

// Mathematical functions that are the same few operations on every device.

#include <sycl/detail/vector/binary16.hpp>
#include <sycl/half.hpp>

#include <limits>

namespace sycl::detail::portable_math {

template <typename T>
T magnitude(T x) noexcept {
  return from_bits<T>(to_bits(x) & static_cast<bits_t<T>>(~sign_bit<T>));
}

template <typename T>
bool is_nan(T x) noexcept {
  return __builtin_isnan(static_cast<widened_t<T>>(x));
}

template <typename T>
bool is_finite(T x) noexcept {
  return __builtin_isfinite(static_cast<widened_t<T>>(x));
}

// @clause{math-fmax-fmin}
template <typename T>
T fmax(T x, T y) noexcept {
  const T larger = x < y ? y : x;
  return is_nan(x) ? y : larger;
}

// @clause{math-fmax-fmin}
template <typename T>
T fmin(T x, T y) noexcept {
  const T smaller = y < x ? y : x;
  return is_nan(x) ? y : smaller;
}

// @clause{math-fmax-fmin}
template <typename T>
T maxmag(T x, T y) noexcept {
  if (magnitude(x) > magnitude(y)) return x;
  return magnitude(y) > magnitude(x) ? y : portable_math::fmax(x, y);
}

// @clause{math-fmax-fmin}
template <typename T>
T minmag(T x, T y) noexcept {
  if (magnitude(x) < magnitude(y)) return x;
  return magnitude(y) < magnitude(x) ? y : portable_math::fmin(x, y);
}

// @clause{math-sign-and-neighbour}
template <typename T>
T fdim(T x, T y) noexcept {
  return x <= y ? T(0) : x - y;
}

// @clause{math-sign-and-neighbour}
template <typename T>
T nextafter(T x, T y) noexcept {
  // @clause{math-special-values}
  if (is_nan(x) || is_nan(y)) return x + y;
  // @clause{math-special-values}
  if (x == y) return y;
  if (x == 0) return from_bits<T>((to_bits(y) & sign_bit<T>) | 1);
  const bool outward = (x < y) == (x > 0);
  return from_bits<T>(outward ? to_bits(x) + 1 : to_bits(x) - 1);
}

// @clause{math-nan}
template <typename T>
T nan(bits_t<T> code) noexcept {
  constexpr bits_t<T> quiet = to_bits(std::numeric_limits<T>::quiet_NaN());
  return from_bits<T>(quiet | (code & static_cast<bits_t<T>>(~sign_bit<T>)));
}

/// The product of two halves is exact in `float`, but the sum is not. An inexact sum is therefore
/// rounded to odd, after which the rounding to `half` cannot meet a false tie.
/// @clause{math-fma} @clause{math-exact}
inline half fma(half a, half b, half c) noexcept {
#ifdef __SYCL_DEVICE_ONLY__
  if (__refsycl_has_warps())
    return from_bits<half>(__refsycl_fma_half(to_bits(a), to_bits(b), to_bits(c)));
#endif
  const float product = static_cast<float>(a) * static_cast<float>(b);
  const float addend = c;
  const float sum = product + addend;
  const float addend_part = sum - product;
  const float error = (product - (sum - addend_part)) + (addend - addend_part);
  if (!is_finite(sum) || error == 0 || (to_bits(sum) & 1) != 0) return sum;
  return from_bits<float>((error > 0) == (sum > 0) ? to_bits(sum) + 1 : to_bits(sum) - 1);
}

} // namespace sycl::detail::portable_math
