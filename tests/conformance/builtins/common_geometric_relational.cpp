#include "support/aspects.hpp"
#include "support/observations.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <limits>
#include <numbers>
#include <type_traits>

using namespace sycl;
using support::check_on_host_and_device;
using support::infinity;
using support::not_a_number;
using support::observer;

TEST_CASE("A common function takes floating-point arguments of one type", "[clause:common-types]") {
  CHECK_TYPE(half, sycl::sign(half()));
  CHECK_TYPE(mdouble3, sycl::mix(mdouble3(), mdouble3(), mdouble3()));
  CHECK_TYPE(float2, sycl::step(float4().lo(), float2()));
  STATIC_CHECK(WELL_FORMED(float, float, sycl::max(a, b), sycl::degrees(a)));
  STATIC_CHECK_FALSE(WELL_FORMED(float, double, sycl::max(a, b)));
  STATIC_CHECK_FALSE(WELL_FORMED(float2, mfloat2, sycl::step(a, b)));
  STATIC_CHECK_FALSE(WELL_FORMED(int, int, sycl::degrees(a)));
}

TEST_CASE("min, max, clamp and sign decide by comparison",
          "[clause:common-min-max][clause:common-clamp][clause:common-sign]") {
  check_on_host_and_device([v = float4{-3, -0.0F, 5, not_a_number}](observer& seen) {
    const float3 finite = v.swizzle<0, 1, 2>();
    seen.expect(sycl::max(finite, float3(0)), {0, -0.0F, 5});
    seen.expect(sycl::min(finite, float3(0)), {-3, -0.0F, 0});
    seen.expect(sycl::clamp(v, float4(-1), float4(2)), {-1, -0.0F, 2, -1});
    seen.expect(sycl::sign(v), {-1, -0.0F, 1, 0});
    seen.expect(sycl::sign(-v[1]), 0);
  });
}

TEST_CASE("mix, step and smoothstep interpolate",
          "[clause:common-mix][clause:common-step][clause:common-smoothstep]") {
  check_on_host_and_device([v = float4{0, 2, 3, 7}](observer& seen) {
    seen.expect(sycl::mix(float3(10), float3(2), float3{0, 0.25F, 1}), {10, 8, 2});
    seen.expect(sycl::step(float4(2), v), {0, 1, 1, 1});
    seen.expect(sycl::smoothstep(float4(2), float4(6), v), {0, 0, 0.15625F, 1}, 8192);
  });
}

TEST_CASE("Angles are converted, and scalars serve every element",
          "[clause:common-angles][clause:common-scalar-arguments]") {
  check_on_host_and_device([v = mfloat3{1, 3, 5}](observer& seen) {
    seen.expect(sycl::degrees(v), {57.295780F, 171.88734F, 286.47890F}, 8192);
    seen.expect(sycl::radians(v[0] * 180), std::numbers::pi_v<float>, 8192);

    seen.expect(sycl::clamp(v, 2, 4), {2, 3, 4});
    seen.expect(sycl::max(v, 2), {2, 3, 5});
    seen.expect(sycl::min(v, 2), {1, 2, 2});
    seen.expect(sycl::mix(v, mfloat3(9), 0.25F), {3, 4.5F, 6});
    seen.expect(sycl::step(3, v), {0, 1, 1});
    seen.expect(sycl::smoothstep(2, 4, v), {0, 0.5F, 1}, 8192);
  });
}

TEST_CASE("Angles are converted within 3 ulp", "[clause:common-angles-precision]") {
  check_on_host_and_device([v = mfloat3{1, 3, 5}](observer& seen) {
    seen.expect(sycl::degrees(v), {57.295780F, 171.88734F, 286.47890F}, 3);
    seen.expect(sycl::radians(v), {0.017453293F, 0.052359878F, 0.087266463F}, 3);
  });
}

TEST_CASE("A geometric function takes up to four coordinates", "[clause:geometric-types]") {
  using float1 = vec<float, 1>;
  CHECK_TYPE(half, sycl::dot(half2(), half2()));
  CHECK_TYPE(double, sycl::length(1.0));
  CHECK_TYPE(float2, sycl::normalize(float4().hi()));
  STATIC_CHECK(WELL_FORMED(float3, mfloat4, sycl::cross(a, a), sycl::fast_length(b)));
  STATIC_CHECK_FALSE(WELL_FORMED(float8, float1, sycl::length(a)));
  STATIC_CHECK_FALSE(WELL_FORMED(float8, float1, sycl::length(b)));
  STATIC_CHECK_FALSE(WELL_FORMED(float2, float2, sycl::cross(a, b)));
  STATIC_CHECK_FALSE(WELL_FORMED(float3, float4, sycl::dot(a, b)));
  STATIC_CHECK_FALSE(WELL_FORMED(double2, int2, sycl::fast_length(a)));
  STATIC_CHECK_FALSE(WELL_FORMED(double2, int2, sycl::length(b)));
}

TEST_CASE("dot and cross multiply points", "[clause:geometric-dot][clause:geometric-cross]") {
  check_on_host_and_device([p = float4{1, 2, 3, 4}, q = float4{-5, 7, 11, 13}](observer& seen) {
    seen.expect(sycl::dot(p, q), 94);
    seen.expect(sycl::dot(p.lo(), q.hi()), 37);
    seen.expect(sycl::dot(p[1], q[0]), -10);
    seen.expect(sycl::cross(p, q), {1, -26, 17, 0});
    seen.expect(sycl::cross(mfloat3{2, 0, 0}, mfloat3{0, 3, 0})[2], 6);
  });
}

TEST_CASE("Lengths are Euclidean",
          "[clause:geometric-length][clause:geometric-normalize][clause:geometric-fast]") {
  check_on_host_and_device([p = float3{2, -3, 6}](observer& seen) {
    seen.expect(sycl::length(p), 7, 8192);
    seen.expect(sycl::length(p[1]), 3, 8192);
    seen.expect(sycl::distance(p, float3{1, 1, -2}), 9, 8192);
    seen.expect(sycl::normalize(p), {2.0F / 7, -3.0F / 7, 6.0F / 7}, 8192);
    seen.expect(sycl::normalize(p[1]), -1, 8192);
    seen.expect(sycl::fast_length(p), 7, 8192);
    seen.expect(sycl::fast_distance(p, float3{1, 1, -2}), 9, 8192);
    seen.expect(sycl::fast_normalize(p), {2.0F / 7, -3.0F / 7, 6.0F / 7}, 8192);
    seen.expect(sycl::fast_normalize(p - p), {0, 0, 0});
  });
}

TEST_CASE("fast_normalize of a tiny point is close, or is that point", "[clause:geometric-fast]") {
  check_on_host_and_device([tiny = 0x1.2p-74F](observer& seen) {
    const float result = sycl::fast_normalize(float2{tiny, 0})[0];
    seen.expect(result, result == tiny ? tiny : 1, 8192);
  });
}

TEST_CASE("fast_normalize gives up only when the squares vanish", "[clause:geometric-fast-tiny]") {
  const volatile float tiny = 0x1.2p-74F;
  CHECK(sycl::fast_normalize(float2{float{tiny}, 0})[0] == 1);
  CHECK(sycl::fast_normalize(float2{tiny / 64, 0})[0] == tiny / 64);
}

TEST_CASE("Lengths survive extreme coordinates",
          "[clause:geometric-range][clause:geometric-normalize-special]") {
  check_on_host_and_device([p = float2{3, -4}](observer& seen) {
    seen.expect(sycl::length(p * 0x1p125F), 0x5p125F, 4);
    seen.expect(sycl::length(p * 0x1p63F), 0x5p63F, 4);
    seen.expect(sycl::length(p * 0x1p-125F), 0x5p-125F, 4);
    seen.expect(sycl::distance(p * 0x1p-70F, -p * 0x1p-70F), 0x5p-69F, 4);
    seen.expect(sycl::normalize(p * 0x1p125F), {0.6F, -0.8F}, 5);
    seen.expect(sycl::normalize(p * 0x1p-125F), {0.6F, -0.8F}, 5);
    seen.expect(sycl::length(p), 5, 4);
    // The square is subnormal, and has room for few of these digits.
    seen.expect(sycl::length(p * 0x1.2345p-72F), 5 * 0x1.2345p-72F, 4);
    // The squares add up to the largest float.
    seen.expect(sycl::normalize(float3{0x1.fffffep63F, 0x1p52F, 0x1p-60F}),
                {1, 0x1p-12F, 0x1p-124F}, 5);
    seen.expect(sycl::normalize(float2{0x1p64F, 0x1p-50F}), {1, 0x1p-114F}, 5);
    seen.expect(sycl::normalize(sycl::float4{0x1.fffffep127F}), {0.5F, 0.5F, 0.5F, 0.5F}, 5);

    seen.expect(sycl::normalize(p * 0), {0, -0.0F});
    seen.expect(sycl::normalize(float3{p, not_a_number}),
                {not_a_number, not_a_number, not_a_number});
    seen.expect(sycl::normalize(float3{p, -infinity}), {0, -0.0F, -1}, 5);
  });
}

TEST_CASE("Lengths survive extreme coordinates of type double", "[clause:geometric-range]") {
  SKIP_UNLESS_ASPECT(device(), fp64);
  check_on_host_and_device([p = double2{3, -4}](observer& seen) {
    seen.expect(sycl::length(p * 0x1p1021), 0x5p1021, 4);
    seen.expect(sycl::length(p * 0x1p-1074), 0x5p-1074, 1);
    seen.expect(sycl::normalize(p * 0x1p-600), {0.6, -0.8}, 5);
    seen.expect(sycl::normalize(double2{0x1p512, 0x1p-500}), {1, 0x1p-1012}, 5);
    seen.expect(sycl::normalize(sycl::double4{0x1.fffffffffffffp1023}), {0.5, 0.5, 0.5, 0.5}, 5);
  });
}

TEST_CASE("Tests of values give masks for vec and bool for marray",
          "[clause:relational-comparisons][clause:relational-classification]"
          "[clause:relational-masks]") {
  CHECK_TYPE(bool, sycl::isless(half(), half()));
  CHECK_TYPE(mbool3, sycl::isnan(mdouble3()));
  CHECK_TYPE(short2, sycl::signbit(half4().lo()));
  CHECK_TYPE(long2, sycl::isequal(double2(), double2()));
  check_on_host_and_device(
      [x = float4{0, 1, 2, not_a_number},
       kinds = marray<float, 5>{-0.0F, 0x1p-127F, 1, -infinity, -not_a_number}](observer& seen) {
        const float4 one(1);
        seen.expect(sycl::isequal(x, one), {0, -1, 0, 0});
        seen.expect(sycl::isnotequal(x, one), {-1, 0, -1, -1});
        seen.expect(sycl::isgreater(x, one), {0, 0, -1, 0});
        seen.expect(sycl::isgreaterequal(x, one), {0, -1, -1, 0});
        seen.expect(sycl::isless(x, one), {-1, 0, 0, 0});
        seen.expect(sycl::islessequal(x, one), {-1, -1, 0, 0});
        seen.expect(sycl::islessgreater(x, one), {-1, 0, -1, 0});
        seen.expect(sycl::isordered(x, one), {-1, -1, -1, 0});
        seen.expect(sycl::isunordered(one, x), {0, 0, 0, -1});

        seen.expect(sycl::isnan(kinds), {false, false, false, false, true});
        seen.expect(sycl::isinf(kinds), {false, false, false, true, false});
        seen.expect(sycl::isfinite(kinds), {true, true, true, false, false});
        seen.expect(sycl::isnormal(kinds), {false, false, true, false, false});
        seen.expect(sycl::signbit(kinds), {true, false, false, true, true});
      });
}

TEST_CASE("A half is normal by the measure of its own type", "[clause:relational-classification]") {
  CHECK_FALSE(sycl::isnormal(half(0x1p-15F)));
  CHECK(sycl::isnormal(half(0x1p-14F)));
}

TEMPLATE_TEST_CASE("Scalars of each type are compared and classified",
                   "[clause:relational-comparisons][clause:relational-classification]", float,
                   double, half) {
  using limits = std::numeric_limits<TestType>;
  const TestType nan = limits::quiet_NaN();
  for (const TestType x : {TestType(-1), TestType(2), nan}) {
    for (const TestType y : {TestType(-1), TestType(2), nan}) {
      const double a = x, b = y;
      CAPTURE(a, b);
      CHECK(sycl::isequal(x, y) == (a == b));
      CHECK(sycl::isnotequal(x, y) == (a != b));
      CHECK(sycl::isgreater(x, y) == (a > b));
      CHECK(sycl::isgreaterequal(x, y) == (a >= b));
      CHECK(sycl::isless(x, y) == (a < b));
      CHECK(sycl::islessequal(x, y) == (a <= b));
      CHECK(sycl::islessgreater(x, y) == (a < b || a > b));
      CHECK(sycl::isordered(x, y) == (a < b || a >= b));
      CHECK(sycl::isunordered(x, y) != (a < b || a >= b));
    }
  }
  CHECK((sycl::isnan(nan) && !sycl::isnan(limits::infinity())));
  CHECK((sycl::isinf(limits::infinity()) && !sycl::isinf(nan) && !sycl::isinf(limits::max())));
  CHECK((sycl::isfinite(limits::max()) && !sycl::isfinite(limits::infinity())));
  CHECK((sycl::isnormal(limits::min()) && !sycl::isnormal(limits::denorm_min())));
  CHECK((sycl::signbit(TestType(-0.0F)) && !sycl::signbit(TestType(0))));
}

TEST_CASE("any and all look at the most significant bits",
          "[clause:relational-any-all][clause:relational-any-all-deprecated]") {
  CHECK_TYPE(int, sycl::any(char2()));
  CHECK_TYPE(bool, sycl::all(mbool2()));
  CHECK_TYPE(bool, sycl::any(mint2()));
  STATIC_CHECK_FALSE(WELL_FORMED(uint2, float2, sycl::any(a)));
  check_on_host_and_device([v = short4{1, 0x7fff, -1, -0x8000}](observer& seen) {
    seen.expect(int3{sycl::any(v.lo()), sycl::any(v), sycl::any(v.hi())}, {0, 1, 1});
    seen.expect(int3{sycl::all(v.lo()), sycl::all(v), sycl::all(v.hi())}, {0, 0, 1});
    seen.expect(mbool2{sycl::any(mbool2{false, true}), sycl::any(mbool2{})}, {true, false});
    seen.expect(mbool2{sycl::all(mbool2{false, true}), sycl::all(mbool2{true})}, {false, true});
    seen.expect(mbool2{sycl::any(v[0]), sycl::all(v[2])}, {false, true});
    seen.expect(mbool2{sycl::any(mint2{1, -1}), sycl::all(mint2{1, -1})}, {true, false});
  });
}

TEST_CASE("any and all take a plain char that is signed", "[clause:relational-any-all-char]") {
  if (!std::is_signed_v<char>) SKIP("char is unsigned");
  using plain = std::conditional_t<std::is_signed_v<char>, char, signed char>;
  const marray<plain, 2> mixed{plain{-1}, plain{1}};
  CHECK((sycl::any(mixed[0]) && !sycl::all(mixed[1])));
  CHECK((sycl::any(mixed) && !sycl::all(mixed)));
}

TEST_CASE("select chooses elements, and bitselect chooses bits",
          "[clause:relational-select][clause:relational-bitselect]") {
  STATIC_CHECK(WELL_FORMED(double2, ulong2, sycl::select(a, a, b)));
  STATIC_CHECK_FALSE(WELL_FORMED(double2, int2, sycl::select(a, a, b)));
  STATIC_CHECK_FALSE(WELL_FORMED(mint2, mint2, sycl::select(a, a, b)));
  check_on_host_and_device([a = float3{1, 2, 3}](observer& seen) {
    seen.expect(sycl::select(a, -a, int3{1, -2, 0}), {1, -2, 3});
    seen.expect(sycl::select(a, -a, uint3{0x80000000, 0x7fffffff, 0}), {-1, 2, 3});
    seen.expect(sycl::select(mint2{1, 2}, mint2{3, 4}, mbool2{false, true}), {1, 4});
    seen.expect(sycl::select(a[0], a[1], true), 2);
    seen.expect(sycl::select(a[0], a[1], false), 1);
    seen.expect(sycl::bitselect(uchar2{0x0f, 0xff}, uchar2{0xf0, 0}, uchar2{0x3c, 1}),
                {0x33, 0xfe});
    seen.expect(sycl::bitselect(a[2], -1.0F, -0.0F), -3);
  });
}
