#include "opencl_profile.hpp"
#include "support/observations.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <cstdint>
#include <limits>
#include <vector>

using support::check_on_host_and_device;
using support::infinity;
using support::not_a_number;
using support::observer;
using sycl::float2;
using sycl::float3;
using sycl::float4;
using sycl::half;
using sycl::int2;
using sycl::mfloat2;

namespace {

struct metres {
  operator float() const { return 4; }
};

} // namespace

/// Expects the functions of a namespace of reduced precision to be within `ulp` of the true values.
#define EXPECT_REDUCED_PRECISION(scope, x, ulp)                                                    \
  seen.expect(scope::cos(x), 0.73168887F, ulp);                                                    \
  seen.expect(scope::divide(x, 3.0F), 0.25F, ulp);                                                 \
  seen.expect(scope::exp(x), 2.1170000F, ulp);                                                     \
  seen.expect(scope::exp2(x), 1.6817928F, ulp);                                                    \
  seen.expect(scope::exp10(x), 5.6234133F, ulp);                                                   \
  seen.expect(scope::log(x), -0.28768207F, ulp);                                                   \
  seen.expect(scope::log2(x), -0.41503750F, ulp);                                                  \
  seen.expect(scope::log10(x), -0.12493874F, ulp);                                                 \
  seen.expect(scope::powr(float2(x), float2{2, 3}), {0.5625F, 0.421875F}, ulp);                    \
  seen.expect(scope::recip(mfloat2{x, 4}), {1.3333333F, 0.25F}, ulp);                              \
  seen.expect(scope::rsqrt(x), 1.1547005F, ulp);                                                   \
  seen.expect(scope::sin(x), 0.68163876F, ulp);                                                    \
  seen.expect(scope::sqrt(x), 0.86602540F, ulp);                                                   \
  seen.expect(scope::tan(x), 0.93159646F, ulp)

static void check_half_precision(int ulp) {
  check_on_host_and_device([x = 0.75F, far = 65536.0F, ulp](observer& seen) {
    EXPECT_REDUCED_PRECISION(sycl::half_precision, x, ulp);
    seen.expect(sycl::half_precision::sin(far), 0.69206545F, ulp);
  });
}

TEST_CASE("A mathematical function keeps the type of a scalar", "[clause:math-overloads]") {
  CHECK_TYPE(float, sycl::sin(1.0F));
  CHECK_TYPE(double, sycl::atan2(1.0, 1.0));
  CHECK_TYPE(half, sycl::fma(half(), half(), half()));
  CHECK_TYPE(half, sycl::rootn(half(), 3));
  CHECK_TYPE(float, sycl::sqrt(metres()));
  CHECK(sycl::floor(metres()) == 4);
  CHECK(sycl::floor(2.5) == 2);
  CHECK(sycl::floor(half(2.5F)) == 2);
  CHECK(sycl::copysign(2.0F, -1.0F) == -2);
  CHECK(sycl::copysign(2.0, -1.0) == -2);
  CHECK(sycl::copysign(half(2), half(-1)) == -2);
}

TEST_CASE("A mathematical function works on each element",
          "[clause:math-lanewise][clause:math-scalar-argument][clause:math-integer-argument]") {
  CHECK_TYPE(float2, sycl::pow(float4().lo(), float2()));
  CHECK_TYPE(sycl::mhalf3, sycl::exp(sycl::mhalf3()));
  STATIC_CHECK(WELL_FORMED(float2, int2, sycl::pow(a, a), sycl::pown(a, b)));
  STATIC_CHECK_FALSE(WELL_FORMED(float2, int2, sycl::sin(b)));
  STATIC_CHECK_FALSE(WELL_FORMED(float2, float3, sycl::pow(a, b)));
  STATIC_CHECK_FALSE(WELL_FORMED(float2, mfloat2, sycl::pow(a, b)));
  STATIC_CHECK_FALSE(WELL_FORMED(float2, sycl::double2, sycl::pow(a, b)));
  STATIC_CHECK_FALSE(WELL_FORMED(float2, float2, sycl::pown(a, b)));
  check_on_host_and_device([v = float4{1.5F, -2.5F, 4, 9}](observer& seen) {
    seen.expect(sycl::floor(v), {1, -3, 4, 9});
    seen.expect(sycl::sqrt(v.hi()), {2, 3}, 8192);
    seen.expect(sycl::copysign(v.hi(), v.lo()), {4, -9});
    seen.expect(sycl::fma(mfloat2{2, 3}, mfloat2{4, 5}, mfloat2{6, 7}), {14, 22});
    seen.expect(sycl::ldexp(v.lo(), int2{1, -1}), {3, -1.25F});

    seen.expect(sycl::ldexp(v.lo(), 2), {6, -10});
    seen.expect(sycl::fmax(v, 2), {2, 2, 4, 9});
    seen.expect(sycl::fmin(v, 2.0F), {1.5F, -2.5F, 2, 2});
  });
  CHECK(sycl::ldexp(sycl::mdouble2{3, 5}, sycl::mint2{1, 2})[1] == 20);
  CHECK(sycl::ldexp(sycl::half2{3, 5}, int2{1, 2})[1] == 20);
}

TEST_CASE("Ties and NaNs have fixed outcomes",
          "[clause:math-fmax-fmin][clause:math-rounding-ties][clause:math-mad]") {
  check_on_host_and_device([ties = float4{0.5F, 1.5F, 2.5F, -0.5F}](observer& seen) {
    const float4 x{not_a_number, 1, -3, -2};
    const float4 y{1, not_a_number, 2, 2};
    seen.expect(sycl::fmax(x, y), {1, 1, 2, 2});
    seen.expect(sycl::fmin(x, y), {1, 1, -3, -2});
    seen.expect(sycl::fmax(x[0], y[1]), not_a_number);
    seen.expect(sycl::fmin(x[0], y[1]), not_a_number);
    seen.expect(sycl::maxmag(x, y), {1, 1, -3, 2});
    seen.expect(sycl::minmag(x, y), {1, 1, 2, -2});
    seen.expect(sycl::fmax(y, x), {1, 1, 2, 2});
    seen.expect(sycl::fmin(y, x), {1, 1, -3, -2});
    seen.expect(sycl::maxmag(y, x), {1, 1, -3, 2});
    seen.expect(sycl::minmag(y, x), {1, 1, 2, -2});
    seen.expect(sycl::fmax(float2{0, -0.0F}, float2{-0.0F, 0}), {0, -0.0F});
    seen.expect(sycl::fmin(float2{0, -0.0F}, float2{-0.0F, 0}), {0, -0.0F});
    seen.expect(sycl::rint(ties), {0, 2, 2, -0.0F});
    seen.expect(sycl::round(ties), {1, 2, 3, -1});
    seen.expect(sycl::mad(ties, float4(4), float4(1)), {3, 7, 11, -1});
  });
}

TEST_CASE("ilogb and nan change the element type", "[clause:math-ilogb][clause:math-nan]") {
  CHECK_TYPE(int2, sycl::ilogb(sycl::double2()));
  CHECK_TYPE(sycl::mint2, sycl::ilogb(mfloat2()));
  CHECK_TYPE(half, sycl::nan(std::uint16_t()));
  CHECK_TYPE(sycl::double2, sycl::nan(sycl::ulong2()));
  CHECK(sycl::ilogb(0x1.8p-300) == -300);
  CHECK(sycl::ilogb(half(-12)) == 3);
  CHECK(sycl::isnan(sycl::nan(std::uint64_t{0})));
  CHECK(sycl::isnan(sycl::nan(std::uint16_t{0})));
  check_on_host_and_device([v = float4{1, 0.75F, -1024, 1023}](observer& seen) {
    seen.expect(sycl::ilogb(v), {0, -1, 10, 9});
    const float2 nans = sycl::nan(sycl::uint2{0, ~0U});
    seen.expect(nans, {not_a_number, not_a_number});
    seen.expect(nans.as<sycl::uint2>() & 0x400000, {0x400000, 0x400000}); // The quiet bit.
  });
}

TEST_CASE("A second result is written through a writable pointer", "[clause:math-output-pointer]") {
  using constant = sycl::multi_ptr<float, sycl::access::address_space::constant_space>;
  STATIC_CHECK(WELL_FORMED(float, float*, sycl::modf(a, b)));
  STATIC_CHECK_FALSE(WELL_FORMED(float, const float*, sycl::modf(a, b)));
  STATIC_CHECK_FALSE(WELL_FORMED(float, int*, sycl::modf(a, b)));
  STATIC_CHECK_FALSE(WELL_FORMED(float, constant, sycl::modf(a, b)));
  STATIC_CHECK_FALSE(WELL_FORMED(float2, sycl::mint2*, sycl::frexp(a, b)));

  sycl::queue queue;
  support::device_array<float> values(queue, std::vector<float>{2.25F, 0});
  queue.single_task([data = values.data()] {
    using namespace sycl::access;
    const auto whole = sycl::address_space_cast<address_space::global_space, decorated::yes>(data);
    data[1] = sycl::modf(data[0], whole);
  });
  CHECK(values.read() == std::vector<float>{2, 0.25F});
}

TEST_CASE("fract, modf and frexp split a number",
          "[clause:math-fract][clause:math-modf][clause:math-frexp]") {
  check_on_host_and_device([v = float3{-2.25F, -3, -0x1p-60F}](observer& seen) {
    float3 whole;
    seen.expect(sycl::fract(v, &whole), {0.75F, 0, 0x1.fffffep-1F});
    seen.expect(whole, {-3, -3, -1});
    seen.expect(sycl::fract(-v[0], &whole[0]), 0.25F);
    seen.expect(whole[0], 2);
    seen.expect(sycl::modf(v, &whole), {-0.25F, -0.0F, -0x1p-60F});
    seen.expect(whole, {-2, -3, -0.0F});
    sycl::int3 exponent;
    seen.expect(sycl::frexp(float3{v[1], v[2], 0}, &exponent), {-0.75F, -0.5F, 0});
    seen.expect(int2{exponent[0], exponent[1]}, {2, -59});
  });
}

TEST_CASE("fract keeps a NaN, and the sign of a zero or an infinity",
          "[clause:math-fract-special]") {
  check_on_host_and_device([v = float4{-infinity, not_a_number, -0.0F, 0}](observer& seen) {
    float4 whole;
    seen.expect(sycl::fract(v, &whole), {-0.0F, not_a_number, -0.0F, 0});
    seen.expect(whole, {-infinity, not_a_number, -0.0F, 0});
  });
}

TEST_CASE("Special values are split as in OpenCL C", "[clause:math-output-special]") {
  check_on_host_and_device([v = float3{-infinity, not_a_number, -0.0F}, x = 2.5F](observer& seen) {
    float3 whole;
    seen.expect(sycl::modf(v, &whole), {-0.0F, not_a_number, -0.0F});
    seen.expect(whole, {-infinity, not_a_number, -0.0F});
    sycl::int3 integers(1);
    seen.expect(sycl::frexp(v, &integers), {-infinity, not_a_number, -0.0F});
    seen.expect(integers, {0, 0, 0});
    seen.expect(sycl::sincos(x, &whole[0]), sycl::sin(x));
    seen.expect(whole[0], sycl::cos(x));
    seen.expect(sycl::lgamma_r(x, &integers[0]), sycl::lgamma(x));
  });
}

TEST_CASE("sincos and lgamma_r give two results", "[clause:math-sincos][clause:math-lgamma-r]") {
  check_on_host_and_device([v = float4{-0.5F, -1.5F, -2.5F, 5}](observer& seen) {
    float cosine = 0;
    seen.expect(sycl::sincos(v[0], &cosine), -0.47942554F, 8192);
    seen.expect(cosine, 0.87758256F, 8192);

    sycl::int4 integers;
    const float4 logarithms = sycl::lgamma_r(v, &integers);
    seen.expect(logarithms, {1.2655121F, 0.86004702F, -0.056243716F, 3.1780538F}, 8192);
    seen.expect(sycl::lgamma(v[3]), 3.1780538F, 8192);
    seen.expect(integers, {-1, 1, -1, 1});
    sycl::lgamma_r(float4{-v[0], -v[1], -0.25F, -1.75F}, &integers);
    seen.expect(integers, {1, 1, -1, 1});
  });
}

TEST_CASE("remquo gives the remainder and part of the quotient", "[clause:math-remquo]") {
  check_on_host_and_device([five = 5.0F](observer& seen) {
    sycl::int4 integers;
    seen.expect(sycl::remquo(float4{five, -302, 383, 255.75F}, float4{2, 3, -1, 1}, &integers),
                {1, 1, 0, -0.25F});
    seen.expect(integers, {2, -101, -127, 0});
    seen.expect(sycl::remquo(float4{-7, -0.75F, five * 0x1p40F, 0x1.00000ap23F},
                             float4{-2, 1, 3, 1}, &integers),
                {1, 0.25F, -1, 0});
    seen.expect(integers, {4, -1, 43, 5});
  });
}

TEST_CASE("The native functions approximate their namesakes", "[clause:native-functions]") {
  // Seven correct bits tell the functions apart, and ask for less than any device gives.
  check_on_host_and_device(
      [x = 0.75F](observer& seen) { EXPECT_REDUCED_PRECISION(sycl::native, x, 1 << 16); });
}

TEST_CASE("In host code the native functions are the ordinary ones", "[clause:native-on-host]") {
  const float x = 0.75F;
#define SAME(name) CHECK(sycl::native::name(x) == sycl::name(x))
  SAME(cos);
  SAME(exp);
  SAME(exp2);
  SAME(exp10);
  SAME(log);
  SAME(log2);
  SAME(log10);
  SAME(rsqrt);
  SAME(sin);
  SAME(sqrt);
  SAME(tan);
  CHECK(sycl::native::powr(x, x) == sycl::powr(x, x));
  CHECK(sycl::native::divide(x, 7.0F) == x / 7);
  CHECK(sycl::native::recip(x) == 1 / x);
}

TEST_CASE("The half_precision functions approximate their namesakes",
          "[clause:half-precision-values]") {
  check_half_precision(1 << 16);
}

TEST_CASE("The half_precision functions are within 8192 ulp", "[clause:half-precision-functions]") {
  check_half_precision(8192);
}

TEST_CASE("On OpenCL the half_precision functions are within 8192 ulp",
          "[clause:math-precision-opencl]") {
  if (!precision::is_full_opencl(sycl::device()))
    SKIP("this is no OpenCL device of the full profile");
  check_half_precision(8192);
}
