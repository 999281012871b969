#include "support/aspects.hpp"
#include "support/errors.hpp"
#include "support/observations.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>
#include <sstream>
#include <type_traits>
#include <unordered_set>

using support::check_on_host_and_device;
using support::infinity;
using support::not_a_number;
using support::observer;
using sycl::half;

namespace {

constexpr unsigned half_infinity = 0x7c00;

half half_of(unsigned bits) { return sycl::bit_cast<half>(static_cast<std::uint16_t>(bits)); }

/// The value of a positive binary16 encoding. That of infinity reads as 65536.
double value_of(unsigned bits) {
  const int exponent = static_cast<int>(bits >> 10);
  const unsigned fraction = bits & 0x3ff;
  return exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
}

/// Whether the values at and around the midpoint above an encoding round as they should.
template <typename T>
bool rounds_to_nearest_even(unsigned below) {
  const auto midpoint = static_cast<T>((value_of(below) + value_of(below + 1)) / 2);
  return support::bits_of(half(static_cast<T>(value_of(below)))) == below &&
         support::bits_of(half(std::nextafter(midpoint, T{0}))) == below &&
         support::bits_of(half(midpoint)) == below + below % 2 &&
         support::bits_of(half(-std::nextafter(midpoint, T{infinity}))) == 0x8000 + below + 1;
}

} // namespace

TEST_CASE("byte is an unsigned integer of eight bits", "[clause:scalar-byte]") {
  STATIC_CHECK(std::is_same_v<sycl::byte, std::uint8_t>);
}

TEST_CASE("bit_cast keeps the bytes of its argument", "[clause:bit-cast]") {
  STATIC_CHECK(sycl::bit_cast<std::uint32_t>(1.0F) == 0x3f800000);
  STATIC_CHECK(WELL_FORMED(float, int, sycl::bit_cast<First>(b)));
  STATIC_CHECK_FALSE(WELL_FORMED(double, int, sycl::bit_cast<First>(b)));
  check_on_host_and_device([](observer& seen) {
    seen.expect(sycl::bit_cast<float>(0xc0400000), -3);
    seen.expect(sycl::bit_cast<std::array<std::int16_t, 2>>(0x01010101)[1], 0x0101);
  });
}

TEST_CASE("Every bit pattern of a half has its binary16 value", "[clause:half-format]") {
  STATIC_CHECK(sizeof(half) == 2);
  for (unsigned bits = 0; bits < half_infinity; ++bits) {
    const auto positive = static_cast<float>(half_of(bits));
    const auto negative = static_cast<float>(half_of(bits | 0x8000));
    if (positive != value_of(bits) || negative != -positive || !std::signbit(negative)) FAIL(bits);
  }
  CHECK(static_cast<float>(half_of(half_infinity)) == infinity);
  CHECK(std::isnan(static_cast<float>(half_of(half_infinity + 1))));
}

TEST_CASE("A kernel can use half if its device has fp16", "[clause:half-needs-fp16]") {
  sycl::queue queue;
  const auto widened = [value = half_of(0x3e00)] { return static_cast<float>(value); };
  const auto narrowed = [value = 1.5F] { return sycl::bit_cast<std::uint16_t>(half(value)); };
  if (queue.get_device().has(sycl::aspect::fp16)) {
    CHECK(support::on_device(queue, widened) == 1.5F);
    CHECK(support::on_device(queue, narrowed) == 0x3e00);
  } else {
    CHECK_ERRC(kernel_not_supported, support::on_device(queue, widened));
    CHECK_ERRC(kernel_not_supported, support::on_device(queue, narrowed));
  }
}

TEST_CASE("Conversion to half rounds once, to nearest even", "[clause:half-conversion]") {
  for (unsigned below = 0; below < half_infinity; ++below) {
    if (!rounds_to_nearest_even<float>(below) || !rounds_to_nearest_even<double>(below))
      FAIL(below);
  }
  CHECK(half(2049) == 2048);
  CHECK(half(2051ULL) == 2052);
  CHECK(half(1e300) == infinity);
  CHECK(half(-100000) == -infinity);
  CHECK(half(65536.0F) == infinity);
  CHECK(half(infinity) == infinity);
  CHECK(half(-std::numeric_limits<double>::infinity()) == -infinity);
  CHECK(std::signbit(static_cast<float>(half(-0.0))));
  CHECK(std::isnan(static_cast<float>(half(sycl::bit_cast<float>(0x7f800001)))));
}

TEST_CASE("Arithmetic on halves is correctly rounded", "[clause:half-arithmetic]") {
  std::mt19937 random(16);
  for (int trial = 0; trial < 20000; ++trial) {
    const half x = half_of(random() % half_infinity);
    const half y = -half_of(1 + random() % (half_infinity - 1));
    const double exact_x = x; // Sums and products of halves are exact in double.
    const double exact_y = y;
    if (x + y != half(exact_x + exact_y) || x - y != half(exact_x - exact_y) ||
        x * y != half(exact_x * exact_y) || x / y != half(exact_x / exact_y)) {
      FAIL(exact_x << " and " << exact_y);
    }
  }
  CHECK_TYPE(half, half() * half());
}

TEST_CASE("A half has the signs, increments and compound assignments of a float",
          "[clause:half-arithmetic]") {
  half x = 5;
  CHECK(+x == 5);
  CHECK(-x == -5);
  CHECK(-(-x) == 5);
  CHECK(x++ == 5);
  CHECK(++x == 7);
  CHECK(x-- == 7);
  CHECK(--x == 5);
  CHECK((x += half(3)) == 8);
  CHECK((x -= half(2)) == 6);
  CHECK((x *= half(4)) == 24);
  CHECK((x /= half(8)) == 3);
  CHECK(x == 3);
  CHECK_TYPE(half&, x += x);
  CHECK_TYPE(half&, ++x);
  CHECK_TYPE(half, x--);
}

TEST_CASE("A kernel computes with halves as the host does",
          "[clause:half-arithmetic][clause:half-comparison]") {
  SKIP_UNLESS_ASPECT(sycl::device(), fp16);
  check_on_host_and_device([big = 2048.0F](observer& seen) {
    half x = big;
    seen.expect(x + half(1), 2048);
    seen.expect(x + half(3), 2052);
    seen.expect(x * x, infinity);
    seen.expect(-(x - x), -0.0F);
    seen.expect(x /= 512, 4);
    seen.expect(x++, 4);
    seen.expect(--x, 4);
    seen.expect(half(-1) < x, true);
  });
}

TEST_CASE("A kernel rounds to half as the host does", "[clause:half-conversion]") {
  SKIP_UNLESS_ASPECT(sycl::device(), fp16);
  check_on_host_and_device(
      [tie = 0x1.8p-24F](observer& seen) { seen.expect(static_cast<float>(half(tie)), 0x1p-23F); });
}

TEST_CASE("Mixed arithmetic widens a half only to a floating-point type",
          "[clause:half-mixed-arithmetic]") {
  STATIC_CHECK((std::is_trivially_copyable_v<half> && std::is_convertible_v<half, float>));
  const half x = 2048;
  CHECK_TYPE(half, x + 1);
  CHECK_TYPE(half, 1ULL / x);
  CHECK_TYPE(float, x * 1.0F);
  CHECK_TYPE(double, 1.0 - x);
  CHECK(x + 1 == 2048);
  CHECK(x + 1.0F == 2049);
}

TEST_CASE("Halves compare by value", "[clause:half-comparison]") {
  const half nan = not_a_number;
  CHECK(half(0.0F) == half(-0.0F));
  CHECK(half(-2) < half(-1));
  CHECK(nan != nan);
  CHECK_FALSE(nan >= half(0));
}

TEST_CASE("numeric_limits describes binary16", "[clause:half-limits]") {
  using limits = std::numeric_limits<half>;
  STATIC_CHECK((limits::is_specialized && limits::is_signed && !limits::is_integer));
  STATIC_CHECK((limits::digits == 11 && limits::radix == 2));
  STATIC_CHECK((limits::min_exponent == -13 && limits::max_exponent == 16));
  STATIC_CHECK((limits::digits10 == 3 && limits::max_digits10 == 5));
  STATIC_CHECK((limits::min_exponent10 == -4 && limits::max_exponent10 == 4));
  CHECK(limits::max() == 65504);
  CHECK(limits::lowest() == -65504);
  CHECK(limits::min() == 0x1p-14F);
  CHECK(limits::denorm_min() == 0x1p-24F);
  CHECK(limits::epsilon() == 0x1p-10F);
  CHECK(limits::infinity() == infinity);
  CHECK(limits::round_error() == 0.5F);
  CHECK(limits::signaling_NaN() != limits::signaling_NaN());
  CHECK(limits::quiet_NaN() != limits::quiet_NaN());
  constexpr unsigned quiet_bit = 0x200;
  CHECK((sycl::bit_cast<std::uint16_t>(limits::signaling_NaN()) & quiet_bit) == 0);
  CHECK((sycl::bit_cast<std::uint16_t>(limits::quiet_NaN()) & quiet_bit) != 0);
}

TEST_CASE("Halves can be the keys of a hash table", "[clause:half-hash]") {
  CHECK(std::hash<half>()(0.0F) == std::hash<half>()(-0.0F));
  CHECK(std::unordered_set<half>{1, 2, 1.0, 0.0F, -0.0F}.size() == 3);
}

TEST_CASE("A half is read from and written to a stream as a number", "[clause:half-stream]") {
  std::stringstream text("2051 x");
  half value = 0;
  CHECK((text >> value));
  CHECK(value == 2052);
  CHECK_FALSE((text >> value));
  std::ostringstream out;
  out << half(-1.5);
  CHECK(out.str() == "-1.5");
}
