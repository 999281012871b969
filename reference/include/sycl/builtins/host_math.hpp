#pragma once

// The host's versions of the mathematical functions that the C library lacks, or does not compute
// within the error bounds. Those declared for double alone serve float as well.

namespace sycl::detail::host_math {

double acospi(double x) noexcept;
double asinpi(double x) noexcept;
double atanpi(double x) noexcept;
double atan2pi(double y, double x) noexcept;
double cospi(double x) noexcept;
double sinpi(double x) noexcept;
double tanpi(double x) noexcept;
double cbrt(double x) noexcept;
double lgamma(double x) noexcept;
double pown(double x, int n) noexcept;
double powr(double x, double y) noexcept;
double rootn(double x, int n) noexcept;

#if __has_builtin(__builtin_elementwise_sqrt)
// This form does not set errno, which would keep a loop from being vectorised.
template <typename T>
T sqrt(T x) noexcept {
  return __builtin_elementwise_sqrt(x);
}
#else
inline float sqrt(float x) noexcept { return __builtin_sqrtf(x); }
inline double sqrt(double x) noexcept { return __builtin_sqrt(x); }
#endif

template <typename T>
T rsqrt(T x) noexcept {
  return 1 / host_math::sqrt(x);
}

// @clause{math-mad}
template <typename T>
T mad(T a, T b, T c) noexcept {
  return a * b + c;
}

} // namespace sycl::detail::host_math
