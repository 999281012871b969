#include "support/observations.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <limits>
#include <random>
#include <type_traits>
#include <vector>

using support::check_on_host_and_device;
using support::observer;

namespace {

template <typename T>
struct trial {
  T x, y, z;
  T abs, abs_diff, add_sat, sub_sat, mad_sat, hadd, rhadd, mul_hi, mad_hi;
  T min, max, clamp, clz, ctz, popcount, rotate;
};

/// Every triple of the values at the edges of the type, and random ones of every magnitude.
template <typename T>
std::vector<trial<T>> arguments() {
  constexpr T min = std::numeric_limits<T>::min();
  constexpr T max = std::numeric_limits<T>::max();
  const std::array<T, 8> edges{0, 1, 2, T(-1), min, min + 1, max / 2 + 1, max};
  std::mt19937_64 random(sizeof(T));
  const auto any = [&] { return T(T(random()) >> random() % (8 * sizeof(T))); };
  std::vector<trial<T>> trials(1024);
  for (std::size_t i = 0; i < trials.size(); ++i) {
    trials[i].x = i < 512 ? edges[i % 8] : any();
    trials[i].y = i < 512 ? edges[i / 8 % 8] : any();
    trials[i].z = i < 512 ? edges[i / 64] : any();
  }
  return trials;
}

/// Whether |x - y| is a value of `T`.
template <typename T>
bool distance_fits(T x, T y) {
  return std::min(x, y) >= 0 || std::max(x, y) <= std::numeric_limits<T>::max() + std::min(x, y);
}

/// The results of all the functions on the device. They are computed once for each type.
template <typename T>
const std::vector<trial<T>>& results() {
  static const std::vector<trial<T>> computed = [] {
    sycl::queue queue;
    support::device_array<trial<T>> trials(queue, arguments<T>());
    queue.parallel_for(trials.size(), [data = trials.data()](sycl::id<1> index) {
      trial<T>& t = data[index];
      if (distance_fits(t.x, T{0})) t.abs = sycl::abs(t.x);
      if (distance_fits(t.x, t.y)) t.abs_diff = sycl::abs_diff(t.x, t.y);
      t.add_sat = sycl::add_sat(t.x, t.y);
      t.sub_sat = sycl::sub_sat(t.x, t.y);
      t.mad_sat = sycl::mad_sat(t.x, t.y, t.z);
      t.hadd = sycl::hadd(t.x, t.y);
      t.rhadd = sycl::rhadd(t.x, t.y);
      t.mul_hi = sycl::mul_hi(t.x, t.y);
      t.mad_hi = sycl::mad_hi(t.x, t.y, t.z);
      t.min = sycl::min(t.x, t.y);
      t.max = sycl::max(t.x, t.y);
      t.clamp = sycl::clamp(t.z, t.min, t.max);
      t.clz = sycl::clz(t.x);
      t.ctz = sycl::ctz(t.x);
      t.popcount = sycl::popcount(t.x);
      t.rotate = sycl::rotate(t.x, t.y);
    });
    return trials.read();
  }();
  return computed;
}

/// Holds every sum, and `a * b + c`, of values of `T`.
template <typename T>
using unbounded = std::conditional_t<std::is_signed_v<T>, __int128_t, __uint128_t>;

template <typename T, typename Wide>
T saturated(Wide value) {
  return T(std::clamp<Wide>(value, std::numeric_limits<T>::min(), std::numeric_limits<T>::max()));
}

} // namespace

#define INTEGER_TYPES                                                                              \
  std::int8_t, std::uint8_t, std::int16_t, std::uint16_t, std::int32_t, std::uint32_t,             \
      std::int64_t, unsigned long long

/// Requires a condition on the trial `t` of all trials, and reports the first that breaks it.
#define REQUIRE_OF_EACH(...)                                                                       \
  do {                                                                                             \
    const auto& trials = results<TestType>();                                                      \
    auto broken = trials.begin();                                                                  \
    while (broken + 1 != trials.end() && [](const auto& t) { return __VA_ARGS__; }(*broken)) {     \
      ++broken;                                                                                    \
    }                                                                                              \
    const auto& t = *broken;                                                                       \
    CAPTURE(+t.x, +t.y, +t.z);                                                                     \
    REQUIRE((__VA_ARGS__));                                                                        \
  } while (false)

TEMPLATE_TEST_CASE("Magnitudes and extremes are exact",
                   "[clause:integer-abs][clause:integer-abs-diff][clause:integer-min-max]",
                   INTEGER_TYPES) {
  REQUIRE_OF_EACH(t.min == std::min(t.x, t.y) && t.max == std::max(t.x, t.y));
  REQUIRE_OF_EACH(t.clamp == std::clamp(t.z, t.min, t.max));
  REQUIRE_OF_EACH(!distance_fits<TestType>(t.x, 0) || t.abs == (t.x > 0 ? t.x : 0 - t.x));
  REQUIRE_OF_EACH(!distance_fits(t.x, t.y) || t.abs_diff == t.max - t.min);
}

TEMPLATE_TEST_CASE("Sums and products saturate", "[clause:integer-saturation]", INTEGER_TYPES) {
  using sum = __int128_t;
  using product = unbounded<TestType>;
  REQUIRE_OF_EACH(t.add_sat == saturated<TestType>(sum{t.x} + t.y));
  REQUIRE_OF_EACH(t.sub_sat == saturated<TestType>(sum{t.x} - t.y));
  REQUIRE_OF_EACH(t.mad_sat == saturated<TestType>(product{t.x} * t.y + t.z));
}

TEMPLATE_TEST_CASE("Sums and products do not overflow on the way",
                   "[clause:integer-halving-add][clause:integer-mul-hi]", INTEGER_TYPES) {
  using sum = __int128_t;
  using product = unbounded<TestType>;
  REQUIRE_OF_EACH(t.hadd == (sum{t.x} + t.y) >> 1 && t.rhadd == (sum{t.x} + t.y + 1) >> 1);
  REQUIRE_OF_EACH(t.mul_hi == TestType(product{t.x} * t.y >> 8 * sizeof(TestType)));
  REQUIRE_OF_EACH(t.mad_hi == sum{t.mul_hi} + t.z ||
                  saturated<TestType>(sum{t.mul_hi} + t.z) != sum{t.mul_hi} + t.z);
}

TEST_CASE("A sum or a product that does not fit wraps round", "[clause:integer-wrapping]") {
  using TestType = std::int32_t;
  REQUIRE_OF_EACH(t.mad_hi == TestType(std::int64_t{t.mul_hi} + t.z));
  check_on_host_and_device([highest = (1 << 23) - 1](observer& seen) {
    seen.expect(sycl::mul24(highest, highest), -0xffffff);
    seen.expect(sycl::mad24(highest, 1, std::numeric_limits<int>::max()), -0x7f800002);
  });
}

TEMPLATE_TEST_CASE("Bits are counted and rotated within the type's width",
                   "[clause:integer-bit-counts][clause:integer-rotate]", INTEGER_TYPES) {
  using bits = std::make_unsigned_t<TestType>;
  REQUIRE_OF_EACH(int(t.clz) == std::countl_zero(bits(t.x)));
  REQUIRE_OF_EACH(int(t.ctz) == std::countr_zero(bits(t.x)));
  REQUIRE_OF_EACH(int(t.popcount) == std::popcount(bits(t.x)));
  REQUIRE_OF_EACH(bits(t.rotate) == std::rotl(bits(t.x), int(t.y & 63)));
}

TEST_CASE("An integer function keeps the type of its arguments",
          "[clause:integer-types][clause:integer-scalar-arguments]") {
  using mlong_long2 = sycl::marray<long long, 2>;
  CHECK_TYPE(short, sycl::abs(short()));
  CHECK_TYPE(char, sycl::popcount('a'));
  CHECK_TYPE(mlong_long2, sycl::abs_diff(mlong_long2(), mlong_long2()));
  CHECK_TYPE(sycl::uchar2, sycl::hadd(sycl::uchar4().lo(), sycl::uchar2()));
  STATIC_CHECK(WELL_FORMED(int, int, sycl::min(a, b), sycl::clz(a)));
  STATIC_CHECK_FALSE(WELL_FORMED(int, unsigned, sycl::min(a, b)));
  STATIC_CHECK_FALSE(WELL_FORMED(bool, float, sycl::clz(a)));
  STATIC_CHECK_FALSE(WELL_FORMED(bool, float, sycl::clz(b)));
  STATIC_CHECK_FALSE(WELL_FORMED(sycl::int2, sycl::mint2, sycl::hadd(a, b)));
  check_on_host_and_device([v = sycl::char4{-100, 100, 3, -4}](observer& seen) {
    seen.expect(sycl::abs(v), {100, 100, 3, 4});
    seen.expect(sycl::add_sat(v.lo(), v.lo()), {-128, 127});
    seen.expect(sycl::mad_sat(sycl::mint2{2, 3}, sycl::mint2{4, 5}, sycl::mint2{6, 7}), {14, 22});
    seen.expect(sycl::max(v, 0), {0, 100, 3, 0});
    seen.expect(sycl::min(v, 0), {-100, 0, 0, -4});
    seen.expect(sycl::clamp(v, -5, 5), {-5, 5, 3, -4});
  });
}

TEST_CASE("mul24, mad24 and upsample take integers of particular widths",
          "[clause:integer-24-bit][clause:integer-upsample]") {
  CHECK_TYPE(std::int16_t, sycl::upsample(std::int8_t(), std::uint8_t()));
  CHECK_TYPE(sycl::ulong2, sycl::upsample(sycl::uint2(), sycl::uint2()));
  STATIC_CHECK_FALSE(WELL_FORMED(int, int, sycl::upsample(a, b)));
  STATIC_CHECK_FALSE(WELL_FORMED(std::uint64_t, std::uint64_t, sycl::upsample(a, b)));
  STATIC_CHECK_FALSE(WELL_FORMED(short, short, sycl::mul24(a, b)));
  check_on_host_and_device([lowest = -(1 << 23), highest = (1U << 24) - 1](observer& seen) {
    seen.expect(sycl::mul24(lowest, 3), -25165824);
    seen.expect(sycl::mul24(highest, 256U), 0xffffff00);
    seen.expect(sycl::mad24(sycl::int2{lowest, 5}, sycl::int2{-1, 6}, sycl::int2{1 << 30, 7}),
                {0x40800000, 37});
    seen.expect(sycl::upsample(sycl::char2{-2, 1}, sycl::uchar2{0xff, 0x80}), {-257, 0x180});
    seen.expect(sycl::upsample(highest, 0x80000001U), 0xffffff80000001);
  });
}
