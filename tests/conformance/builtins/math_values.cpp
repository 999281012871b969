// What each mathematical function computes. The tolerance tells the functions apart, and leaves
// their precision to precision.cpp.

#include "support/aspects.hpp"
#include "support/observations.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <cfenv>
#include <cmath>
#include <limits>

using support::check_on_host_and_device;
using support::infinity;
using support::not_a_number;
using support::observer;
using sycl::float2;
using sycl::float4;
using sycl::half;

namespace {

constexpr int roughly = 8192;

/// Whether a `double` or a `half` has the first two digits of a value.
bool resembles(double computed, double value) { return std::fabs(computed / value - 1) < 0.01; }

/// Checks sums that lie at or next to a tie between two halves, closer than a float can tell.
void check_fma_on_half() {
  SKIP_UNLESS_ASPECT(sycl::device(), fp16);
  check_on_host_and_device([tiny = half(0x1p-24F)](observer& seen) {
    seen.expect(sycl::fma(half(3), half(683), tiny), 2050);
    seen.expect(sycl::fma(half(3), half(683), -tiny), 2048);
    seen.expect(sycl::fma(half(3), half(683), half(0)), 2048);
    seen.expect(sycl::fma(half(3), half(683), half(0x1.8p-13F)), 2050);
    seen.expect(sycl::fma(half(7), half(293), half(0)), 2052);
    seen.expect(sycl::fma(half(7), half(293), -tiny), 2050);
    seen.expect(sycl::fma(half(-7), half(293), tiny), -2050);
    seen.expect(sycl::fma(half(-3), half(683), -tiny), -2050);
    seen.expect(sycl::fma(half(1 + 0x1p-10F), half(1 - 0x1p-10F), half(2050)), 2050);
    seen.expect(sycl::fma(half(-1 - 0x1p-10F), half(1 - 0x1p-10F), half(2050)), 2050);
    seen.expect(sycl::fma(half(1), half(1), half(2048)), 2048);
    seen.expect(sycl::fma(half(1), half(1), half(2050)), 2052);
    seen.expect(sycl::fma(half(-infinity), half(1), tiny), -infinity);
  });
}

} // namespace

TEST_CASE("The circular and hyperbolic functions have their values",
          "[clause:math-trigonometric][clause:builtin-host-and-device]") {
  check_on_host_and_device([x = 0.375F](observer& seen) {
    seen.expect(sycl::sin(x), 0.36627253F, roughly);
    seen.expect(sycl::cos(x), 0.93050762F, roughly);
    seen.expect(sycl::tan(x), 0.39362658F, roughly);
    seen.expect(sycl::asin(x), 0.38439677F, roughly);
    seen.expect(sycl::acos(x), 1.1863996F, roughly);
    seen.expect(sycl::atan(x), 0.35877067F, roughly);
    seen.expect(sycl::sinh(x), 0.38385107F, roughly);
    seen.expect(sycl::cosh(x), 1.0711403F, roughly);
    seen.expect(sycl::tanh(x), 0.35835740F, roughly);
    seen.expect(sycl::asinh(x), 0.36672460F, roughly);
    seen.expect(sycl::atanh(x), 0.39422868F, roughly);
    seen.expect(sycl::acosh(x + 1), 0.84101932F, roughly);
    seen.expect(sycl::sinpi(x), 0.92387953F, roughly);
    seen.expect(sycl::cospi(x), 0.38268343F, roughly);
    seen.expect(sycl::tanpi(x), 2.4142136F, roughly);
    seen.expect(sycl::asinpi(x), 0.12235729F, roughly);
    seen.expect(sycl::acospi(x), 0.37764271F, roughly);
    seen.expect(sycl::atanpi(x), 0.11420025F, roughly);
    seen.expect(sycl::atan2(x, -2.0F), 2.9562447F, roughly);
    seen.expect(sycl::atan2pi(x, -2.0F), 0.94100192F, roughly);
  });
  CHECK(resembles(sycl::sin(0.375), 0.366));
  CHECK(resembles(sycl::sin(half(0.375F)), 0.366));
}

TEST_CASE("The exponentials, powers and special functions have their values",
          "[clause:math-exponential][clause:math-powers][clause:math-error-and-gamma]") {
  check_on_host_and_device([x = 0.375F](observer& seen) {
    seen.expect(sycl::exp(x), 1.4549914F, roughly);
    seen.expect(sycl::expm1(x), 0.45499141F, roughly);
    seen.expect(sycl::log(x), -0.98082925F, roughly);
    seen.expect(sycl::log2(x), -1.4150375F, roughly);
    seen.expect(sycl::log10(x), -0.42596873F, roughly);
    seen.expect(sycl::log1p(x), 0.31845373F, roughly);
    seen.expect(sycl::sqrt(x), 0.61237244F, roughly);
    seen.expect(sycl::erf(x), 0.40411691F, roughly);
    seen.expect(sycl::erfc(x), 0.59588309F, roughly);
    seen.expect(sycl::exp2(x), 1.2968396F, roughly);
    seen.expect(sycl::exp10(x), 2.3713737F, roughly);
    seen.expect(sycl::pow(x, 2.5F), 0.086114874F, roughly);
    seen.expect(sycl::powr(x, 1.5F), 0.22963966F, roughly);
    seen.expect(sycl::pown(-x, -3), -18.962963F, roughly);
    seen.expect(sycl::rootn(x, 5), 0.82187591F, roughly);
    seen.expect(sycl::cbrt(x), 0.72112479F, roughly);
    seen.expect(sycl::rsqrt(x), 1.6329932F, roughly);
    seen.expect(sycl::tgamma(x), 2.3704362F, roughly);
    seen.expect(sycl::ldexp(x, 3), 3);
    seen.expect(sycl::logb(-x * 32), 3);
    seen.expect(sycl::logb(x), -2);
    seen.expect(sycl::hypot(x * 0x1p100F, 0x1p99F), 0x5p97F, roughly);
    seen.expect(sycl::hypot(x * 0x1p-100F, 0x1p-101F), 0x5p-103F, roughly);
  });
  CHECK(resembles(sycl::pow(2.0, 0.5), 1.414));
  CHECK(resembles(sycl::pow(half(2), half(0.5F)), 1.414));
}

TEST_CASE("Whole numbers, signs and remainders are as defined",
          "[clause:math-whole-numbers][clause:math-sign-and-neighbour][clause:math-remainders]") {
  check_on_host_and_device([v = float4{-2.75F, -1.25F, 1.25F, 2.75F}, one = 1.0F](observer& seen) {
    seen.expect(sycl::ceil(v), {-2, -1, 2, 3});
    seen.expect(sycl::floor(v), {-3, -2, 1, 2});
    seen.expect(sycl::trunc(v), {-2, -1, 1, 2});
    seen.expect(sycl::rint(v), {-3, -1, 1, 3});
    seen.expect(sycl::round(v), {-3, -1, 1, 3});

    seen.expect(sycl::fabs(v), {2.75F, 1.25F, 1.25F, 2.75F});
    seen.expect(sycl::copysign(v, float4{1, -1, -0.0F, 1}), {2.75F, -1.25F, -1.25F, 2.75F});
    seen.expect(sycl::fdim(v, float4(1.25F)), {0, 0, 0, 1.5F});
    seen.expect(sycl::nextafter(float2(one), float2{0, 2}), {0x1.fffffep-1F, 0x1.000002p0F});
    seen.expect(sycl::nextafter(float2(-one), float2{0, -2}), {-0x1.fffffep-1F, -0x1.000002p0F});
    seen.expect(sycl::fdim(float2{-0.0F, infinity}, float2{0, infinity}), {0, 0});

    const float4 dividends = one * float4{5, 7, -7, -4};
    seen.expect(sycl::fmod(dividends, float4{2, 4, 4, 3}), {1, 3, -3, -1});
    seen.expect(sycl::remainder(dividends, float4{2, 2, 4, 2}), {1, -1, 1, -0.0F});
  });
  constexpr double least = std::numeric_limits<double>::denorm_min();
  CHECK(sycl::nextafter(0.0, 3.0) == least);
  CHECK(sycl::nextafter(0.0, -3.0) == -least);
  CHECK(sycl::nextafter(-0.0, 3.0) == least);
  CHECK(sycl::nextafter(half(2048), half(4096)) == 2050);
}

TEST_CASE("round ignores the rounding direction", "[clause:math-rounding-ties]") {
  const volatile float tie = 2.5F;
  std::fesetround(FE_DOWNWARD);
  const volatile float rounded = sycl::round(tie);
  std::fesetround(FE_TONEAREST);
  CHECK(rounded == 3);
}

TEST_CASE("fma keeps the whole product", "[clause:math-fma]") {
  check_on_host_and_device([x = 1 + 0x1p-20F](observer& seen) {
    seen.expect(sycl::fma(x, x, -(1 + 0x1p-19F)), 0x1p-40F);
    seen.expect(sycl::fma(x - x, infinity, 1.0F), not_a_number);
    seen.expect(sycl::fma(x, -0.0F, -0.0F), -0.0F);
  });
  CHECK(sycl::fma(1 + 0x1p-40, 1 + 0x1p-40, -(1 + 0x1p-39)) == 0x1p-80);
}

TEST_CASE("fma on half rounds only once", "[clause:math-fma]") { check_fma_on_half(); }

TEST_CASE("fma on half gives the true value, rounded to nearest", "[clause:math-exact]") {
  check_fma_on_half();
}

TEST_CASE("nextafter passes on a NaN, and stays at its goal", "[clause:math-special-values]") {
  CHECK(std::isnan(sycl::nextafter(1.0F, not_a_number)));
  CHECK(std::isnan(sycl::nextafter(sycl::bit_cast<float>(0x7f800001), 1.0F)));
  CHECK(std::isnan(sycl::nextafter(sycl::bit_cast<float>(0x7fffffff), 1.0F)));
  CHECK(sycl::nextafter(infinity, infinity) == infinity);
  CHECK(std::signbit(sycl::nextafter(0.0F, -0.0F)));
}
