#include <sycl/builtins/host_math.hpp>

#include <cmath>
#include <limits>
#include <numbers>

namespace sycl::detail::host_math {
namespace {

using std::numbers::pi;
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

/// An angle of `pi * (quarter_turns / 2 + offset)`. Splitting it so is exact, where multiplying by
/// pi first would lose every digit near a zero of the function.
struct reduced_angle {
  int quarter_turns; ///< From 0 to 3.
  double offset;     ///< At most 1/4 in magnitude.
};

/// Reduces `pi * |x|`, for a finite `x`.
reduced_angle reduce(double x) {
  const double within_turn = std::fmod(std::fabs(x), 2);
  const double quarter_turns = std::round(2 * within_turn);
  return {static_cast<int>(quarter_turns) % 4, within_turn - quarter_turns / 2};
}

/// The sine of a reduced angle. Its zeros are positive.
double sine(reduced_angle angle) {
  const double radians = pi * angle.offset;
  const double magnitude = angle.quarter_turns % 2 == 0 ? std::sin(radians) : std::cos(radians);
  return angle.quarter_turns % 4 < 2 ? magnitude : 0 - magnitude;
}

/// Extends a function from `|x|` to `x`, given that it is odd.
double odd_extension(double value, double x) { return std::signbit(x) ? -value : value; }

} // namespace

double acospi(double x) noexcept { return std::acos(x) / pi; }
double asinpi(double x) noexcept { return std::asin(x) / pi; }
double atanpi(double x) noexcept { return std::atan(x) / pi; }
double atan2pi(double y, double x) noexcept { return std::atan2(y, x) / pi; }

double sinpi(double x) noexcept {
  return std::isfinite(x) ? odd_extension(sine(reduce(x)), x) : not_a_number;
}

double cospi(double x) noexcept {
  if (!std::isfinite(x)) return not_a_number;
  const auto [quarter_turns, offset] = reduce(x);
  return sine({quarter_turns + 1, offset});
}

// The signs of the zeros of sinpi and cospi give those of the quotient's zeros and poles.
double tanpi(double x) noexcept { return sinpi(x) / cospi(x); }

// In double precision, glibc's cube root errs by more than the 2 ulp that are allowed.
double cbrt(double x) noexcept {
  return static_cast<double>(std::cbrt(static_cast<long double>(x)));
}

// std::lgamma writes to the global signgam, on which work-items would race.
double lgamma(double x) noexcept {
  int sign = 0;
  return ::lgamma_r(x, &sign);
}

double pown(double x, int n) noexcept { return std::pow(x, n); }

double powr(double x, double y) noexcept {
  // The function is exp(y * log(x)), which has no value where that product has none.
  const bool indeterminate = (y == 0 && (x == 0 || std::isinf(x))) || (x == 1 && std::isinf(y));
  if (x < 0 || indeterminate || std::isunordered(x, y)) return not_a_number;
  return std::pow(std::fabs(x), y);
}

double rootn(double x, int n) noexcept {
  const bool odd = n % 2 != 0;
  if (n == 0 || (x < 0 && !odd)) return not_a_number;
  // The logarithm of x magnifies the error of 1 / n, which therefore needs extra digits.
  const auto root = static_cast<double>(std::pow(static_cast<long double>(std::fabs(x)), 1.0L / n));
  return odd ? odd_extension(root, x) : root;
}

} // namespace sycl::detail::host_math
