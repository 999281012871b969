#include "support/observations.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

using namespace sycl;
using support::check_on_host_and_device;
using support::observer;

namespace {

using mint1 = marray<int, 1>;
using mint5 = marray<int, 5>;

/// Arithmetic on a clock face.
struct hour {
  int value;
  friend hour operator+(hour lhs, hour rhs) { return {(lhs.value + rhs.value) % 12}; }
  friend bool operator<(hour lhs, hour rhs) { return lhs.value < rhs.value; }
};

template <typename T, std::size_t N>
constexpr bool laid_out_like_array = sizeof(marray<T, N>) == sizeof(std::array<T, N>) &&
                                     alignof(marray<T, N>) == alignof(std::array<T, N>);

} // namespace

TEST_CASE("An marray is laid out like a std::array", "[clause:marray-layout]") {
  STATIC_CHECK(laid_out_like_array<char, 1>);
  STATIC_CHECK(laid_out_like_array<float, 3>);
  STATIC_CHECK(laid_out_like_array<double, 17>);
  STATIC_CHECK(laid_out_like_array<float4, 2>);
  STATIC_CHECK(laid_out_like_array<mint3, 2>);
  CHECK(bit_cast<std::array<int, 3>>(mint3{1, 2, 3}) == std::array{1, 2, 3});
}

TEST_CASE("The aliases of marray name fixed-width elements", "[clause:marray-aliases]") {
  STATIC_CHECK(std::is_same_v<mchar2, marray<std::int8_t, 2>>);
  STATIC_CHECK(std::is_same_v<mushort3, marray<std::uint16_t, 3>>);
  STATIC_CHECK(std::is_same_v<mlong4, marray<std::int64_t, 4>>);
  STATIC_CHECK(std::is_same_v<mhalf8, marray<half, 8>>);
  STATIC_CHECK(std::is_same_v<mbool16, marray<bool, 16>>);
  STATIC_CHECK(std::is_same_v<muchar3, marray<std::uint8_t, 3>>);
  STATIC_CHECK(std::is_same_v<mshort4, marray<std::int16_t, 4>>);
  STATIC_CHECK(std::is_same_v<mint8, marray<std::int32_t, 8>>);
  STATIC_CHECK(std::is_same_v<muint4, marray<std::uint32_t, 4>>);
  STATIC_CHECK(std::is_same_v<mulong16, marray<std::uint64_t, 16>>);
  STATIC_CHECK(std::is_same_v<mfloat16, marray<float, 16>>);
  STATIC_CHECK(std::is_same_v<mdouble2, marray<double, 2>>);
}

TEST_CASE("An marray is built from one scalar, or from pieces",
          "[clause:marray-construct-broadcast][clause:marray-construct-pieces]") {
  STATIC_CHECK_FALSE(std::is_convertible_v<int, mint2>);
  STATIC_CHECK_FALSE(std::is_constructible_v<mint5, mint2, mint2>);
  STATIC_CHECK_FALSE(std::is_constructible_v<mint5, mint3, mint3>);
  CHECK_TYPE(mint2&, std::declval<mint2&>() = 1);
  check_on_host_and_device([](observer& seen) {
    constexpr mint3 fours(4);
    mint3 values = fours;
    seen.expect(values, {4, 4, 4});
    seen.expect(values = 5, {5, 5, 5});
    constexpr mint5 joined(mint2{1, 2}, 3, mint1(4), 5);
    seen.expect(joined, {1, 2, 3, 4, 5});
  });
}

TEST_CASE("A piece converts only if it is a scalar", "[clause:marray-piece-types]") {
  CHECK(mint3(mint2(1), 2.5F)[2] == 2);
  STATIC_CHECK_FALSE(std::is_constructible_v<mint5, mint3, mfloat2>);
}

TEST_CASE("An marray is copied and moved element by element", "[clause:marray-default-and-copy]") {
  struct seven {
    int value = 7;
  };
  const marray<seven, 2> defaulted;
  CHECK(defaulted[1].value == 7);

  constexpr mint3 original{1, 2, 3};
  constexpr mint3 copy = original;
  constexpr mint3 moved = static_cast<mint3&&>(mint3(copy));
  mint3 target;
  CHECK(&(target = moved) == &target);
  CHECK(std::vector(target.begin(), target.end()) == std::vector{1, 2, 3});
}

TEST_CASE("An marray of one element is nearly a scalar", "[clause:marray-one-element]") {
  const mint1 one = 7;
  const int same = one;
  const double wider = one;
  CHECK(same == 7);
  CHECK(wider == 7);
  STATIC_CHECK_FALSE(std::is_convertible_v<mint2, int>);
}

TEST_CASE("An marray is a range of its elements", "[clause:marray-element-access]") {
  mint5 values{1, 2, 3, 4, 5};
  const mint5& constant = values;
  CHECK_TYPE(int*, values.begin());
  CHECK_TYPE(const int*, constant.end());
  CHECK_TYPE(const int&, constant[0]);
  CHECK_TYPE(mint5::iterator, values.end());
  CHECK_TYPE(mint5::const_iterator, constant.begin());
  CHECK_TYPE(mint5::reference, values[0]);
  CHECK_TYPE(mint5::const_reference, constant[0]);
  CHECK_TYPE(mint5::value_type, 0);
  STATIC_CHECK((mint5::size() == 5 && noexcept(mint5::size())));
  values[3] = 0;
  for (int& value : values) value *= 2;
  CHECK(std::vector(constant.begin(), constant.end()) == std::vector{2, 4, 6, 0, 10});
}

TEST_CASE("Operators work on each element of an marray",
          "[clause:marray-arithmetic][clause:marray-comparison]") {
  CHECK_TYPE(mchar3, mchar3() * mchar3());
  CHECK_TYPE(mbool3, mdouble3() <= mdouble3());
  check_on_host_and_device([v = mfloat3{0, 2, support::not_a_number}](observer& seen) {
    mint5 values{-8, -1, 0, 3, 9};
    seen.expect(values * values - 1, {63, 0, -1, 8, 80});
    seen.expect(1 - values, {9, 2, 1, -2, -8});
    seen.expect(values % 4, {0, -1, 0, 3, 1});
    seen.expect(~values >> 1, {3, 0, -1, -2, -5});
    seen.expect(-values + (+values / 2), {4, 1, 0, -2, -5});
    seen.expect(((values & 6) | 1) ^ values, {-7, -8, 1, 0, 8});
    seen.expect(1 << mint2{1, 3}, {2, 8});
    seen.expect(muint2{0x80000000U, 4U} >> 31U, {1, 0});

    seen.expect(v == 2, {false, true, false});
    seen.expect(v != 2, {true, false, true});
    seen.expect(1 < v, {false, true, false});
    seen.expect(v > 1, {false, true, false});
    seen.expect(v <= mfloat3(0), {true, false, false});
    seen.expect(v >= 0, {true, true, false});
    seen.expect(!v, {true, false, false});
    seen.expect(v && mfloat3{1, 1, 0}, {false, true, false});
    seen.expect(v || 0, {false, true, true});
  });
}

TEST_CASE("Compound assignments update an marray in place", "[clause:marray-compound-assignment]") {
  mint2 target{1, 2};
  CHECK(&(target += 1) == &target);
  const mint2& incremented = ++target;
  CHECK(&incremented == &target);
  check_on_host_and_device([](observer& seen) {
    mint2 v{10, 20};
    seen.expect(v += mint2{1, 2}, {11, 22});
    seen.expect(v -= 1, {10, 21});
    seen.expect(v *= 10, {100, 210});
    seen.expect(v /= 4, {25, 52});
    seen.expect(v %= 16, {9, 4});
    seen.expect(v <<= 2, {36, 16});
    seen.expect(v >>= mint2{1, 1}, {18, 8});
    seen.expect(v |= 3, {19, 11});
    seen.expect(v &= 14, {2, 10});
    seen.expect(v ^= 3, {1, 9});
    seen.expect(v++, {1, 9});
    seen.expect(++v, {3, 11});
    seen.expect(v--, {3, 11});
    seen.expect(--v, {1, 9});
  });
}

TEST_CASE("An marray uses the operators of its element type", "[clause:marray-numeric-type]") {
  check_on_host_and_device([](observer& seen) {
    const marray<hour, 2> later = marray<hour, 2>{hour{3}, hour{10}} + hour{4};
    seen.expect(later[0].value, 7);
    seen.expect(later[1].value, 2);
    seen.expect(later < hour{5}, {false, true});
  });
}

TEST_CASE("An operator on marray needs suitable operands",
          "[clause:marray-operator-availability]") {
  STATIC_CHECK(WELL_FORMED(mint2, mint2, a % b, a << b, a |= b, ~a));
  STATIC_CHECK_FALSE(WELL_FORMED(mfloat2, mfloat2, a % b));
  STATIC_CHECK_FALSE(WELL_FORMED(mdouble2, mdouble2, a << b));
  STATIC_CHECK_FALSE(WELL_FORMED(mhalf2, mhalf2, a |= b));
  STATIC_CHECK_FALSE(WELL_FORMED(mfloat2, mfloat2, ~a));
  STATIC_CHECK_FALSE(WELL_FORMED(mint2, int2, a + b));
  STATIC_CHECK_FALSE(WELL_FORMED(mint2, mint3, a + b));
  STATIC_CHECK_FALSE(WELL_FORMED(mint2, mfloat2, a + b));
}
