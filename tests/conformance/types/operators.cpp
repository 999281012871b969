// Which operators vec, swizzles and marray have for each element type and each kind of operand.
// There is no using-directive for sycl here, so that argument-dependent lookup can be seen at work.

#include "support/observations.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>

using sycl::half;
using sycl::marray;
using sycl::vec;

namespace {

/// Counts the expressions of a family that are well-formed.
#define HAS(...)                                                                                   \
  int {                                                                                            \
    requires(Left& a, const Right& b) {                                                            \
      (void)b;                                                                                     \
      __VA_ARGS__;                                                                                 \
    }                                                                                              \
  }

template <typename Left, typename Right>
struct operators {
  static constexpr int arithmetic = HAS(a + b) + HAS(a - b) + HAS(a * b) + HAS(a / b) + HAS(b - a) +
                                    HAS(a += b) + HAS(a -= b) + HAS(a *= b) + HAS(a /= b) +
                                    HAS(+a) + HAS(-a) + HAS(a && b) + HAS(b || a) + HAS(!a);
  static constexpr int stepping = HAS(++a) + HAS(--a) + HAS(a++) + HAS(a--);
  static constexpr int integral = HAS(a % b) + HAS(a << b) + HAS(a >> b) + HAS(b % a) +
                                  HAS(b << a) + HAS(a %= b) + HAS(a <<= b) + HAS(a >>= b);
  static constexpr int bitwise = HAS(a & b) + HAS(a | b) + HAS(a ^ b) + HAS(b & a) + HAS(a &= b) +
                                 HAS(a |= b) + HAS(a ^= b) + HAS(~a);
  static constexpr int comparing =
      HAS(a == b) + HAS(a != b) + HAS(a < b) + HAS(b > a) + HAS(a <= b) + HAS(b >= a);
};

enum family { arithmetic = 1, stepping = 2, integral = 4, bitwise = 8, comparing = 16 };
constexpr int all_families = 31;
constexpr int floating_families = arithmetic + stepping + comparing;

/// Whether all the operators of the given families are there, and no others.
template <int Families, typename Left, typename Right>
constexpr bool has_just() {
  using found = operators<Left, Right>;
  const auto wanted = [](family member, int count) { return (Families & member) != 0 ? count : 0; };
  return found::arithmetic == wanted(arithmetic, 14) && found::stepping == wanted(stepping, 4) &&
         found::integral == wanted(integral, 8) && found::bitwise == wanted(bitwise, 8) &&
         found::comparing == wanted(comparing, 6);
}

template <int Families, typename Left, typename... Rights>
constexpr bool has = (has_just<Families, Left, Rights>() && ...);

template <typename T>
using view = decltype(std::declval<vec<T, 4>&>().lo());
template <typename T>
using const_view = decltype(std::declval<const vec<T, 4>&>().lo());

template <typename T>
concept finds_sine = requires(vec<T, 4> v) { sinpi(v.lo()); };

} // namespace

TEST_CASE("The element type decides which operators a vec has",
          "[clause:vec-operator-availability]") {
  STATIC_CHECK(has<all_families, vec<int, 2>, vec<int, 2>, int, short>);
  STATIC_CHECK(has<floating_families, vec<float, 2>, vec<float, 2>, float, int>);
  STATIC_CHECK(has<floating_families, vec<half, 2>, vec<half, 2>, half>);
}

TEST_CASE("A scalar operand converts to the element type", "[clause:vec-scalar-operand]") {
  STATIC_CHECK(has<all_families, vec<int, 2>, short, double>);
  STATIC_CHECK_FALSE(WELL_FORMED(sycl::int2, std::byte, a + b));
}

TEST_CASE("A vec of bool or std::byte lacks some operators", "[clause:vec-operator-availability]") {
  STATIC_CHECK(has<all_families - stepping, vec<bool, 2>, vec<bool, 2>, bool>);
  STATIC_CHECK(has<bitwise + comparing, vec<std::byte, 2>, vec<std::byte, 2>, std::byte>);
}

TEST_CASE("A swizzle has the operators of its vec", "[clause:swizzle-operator-availability]") {
  STATIC_CHECK(has<all_families, const view<int>, view<int>, const_view<int>, vec<int, 2>, short>);
  STATIC_CHECK(has<floating_families, const view<float>, const_view<float>, vec<float, 2>, float>);
  STATIC_CHECK(has<floating_families, const view<half>, view<half>, half>);
  STATIC_CHECK(has<all_families - stepping, const view<bool>, view<bool>, bool>);
  STATIC_CHECK(has<bitwise + comparing, const view<std::byte>, view<std::byte>, std::byte>);
  STATIC_CHECK_FALSE(WELL_FORMED(view<int>, view<float>, a + b));
  STATIC_CHECK_FALSE(WELL_FORMED(view<int>, sycl::int4, a += b));
  STATIC_CHECK_FALSE(WELL_FORMED(view<int>, sycl::int8, a < b.lo()));
  STATIC_CHECK_FALSE(WELL_FORMED(view<int>, std::byte, a + b));
  STATIC_CHECK(WELL_FORMED(view<int>, sycl::int2, a * vec<int, 1>(2), b * b.lo(), b *= b.lo()));
}

TEST_CASE("A swizzle of one element serves as a scalar", "[clause:swizzle-scalar-swizzle]") {
  sycl::int4 v{2, 3, 4, 5};
  const sycl::int2 product = v.lo() * v.swizzle<3>();
  const sycl::int2 difference = v.swizzle<3>() - v.lo();
  v.hi() *= v.swizzle<0>();
  CHECK(std::array{product[0], product[1], difference[0], difference[1], v[2], v[3]} ==
        std::array{10, 15, 3, 2, 8, 10});
}

TEST_CASE("Only its element type leads lookup from a swizzle to sycl", "[clause:swizzle-lookup]") {
  STATIC_CHECK(WELL_FORMED(sycl::float2, int, sinpi(a)));
  STATIC_CHECK_FALSE(finds_sine<float>);
  STATIC_CHECK(finds_sine<half>);
}

TEST_CASE("The element type decides which operators an marray has",
          "[clause:marray-operator-availability]") {
  STATIC_CHECK(has<all_families, marray<int, 5>, marray<int, 5>, int>);
  STATIC_CHECK(has<floating_families, marray<float, 5>, marray<float, 5>, float>);
  STATIC_CHECK(has<floating_families, marray<double, 2>, marray<double, 2>, double>);
  STATIC_CHECK(has<floating_families, marray<half, 2>, marray<half, 2>, half>);
}
