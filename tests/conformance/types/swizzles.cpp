#define SYCL_SIMPLE_SWIZZLES

#include "support/observations.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <type_traits>
#include <utility>

using namespace sycl;
using support::check_on_host_and_device;
using support::observer;

namespace {

using int1 = vec<int, 1>;
enum class colour { red, green };

template <typename T>
auto global_pointer(T* address) {
  return address_space_cast<access::address_space::global_space, access::decorated::no>(address);
}

/// The values that a swizzle shows, got by conversion alone.
template <typename Values, typename View>
Values shown(const View& view) {
  return view;
}

template <typename Vec, int... Places>
constexpr bool takes_indexes(std::integer_sequence<int, Places...>) {
  return requires(Vec& v) { v.template swizzle<(Places % 2)...>(); };
}

/// Bit `n` tells whether `swizzle` takes `n` indexes.
template <typename Vec>
constexpr int takes_up_to_18_indexes = []<int... Counts>(std::integer_sequence<int, Counts...>) {
  return ((int{takes_indexes<Vec>(std::make_integer_sequence<int, Counts>())} << Counts) | ...);
}(std::make_integer_sequence<int, 19>());

} // namespace

TEST_CASE("A swizzle shows the chosen elements",
          "[clause:swizzle-read][clause:swizzle-simple][clause:swizzle-halves]") {
  check_on_host_and_device([v = int4{10, 11, 12, 13}](observer& seen) {
    const int3 picked = v.swizzle<3, 0, 0>();
    seen.expect(picked, {13, 10, 10});
    const int8 wide = v.swizzle<0, 1, 2, 3, 3, 3, 1, 0>();
    seen.expect(wide, {10, 11, 12, 13, 13, 13, 11, 10});
    seen.expect(int1{v.swizzle<2>()}, {12});

    seen.expect(v.wx(), {13, 10});
    seen.expect(v.yzy(), {11, 12, 11});
    seen.expect(v.abgr(), {13, 12, 11, 10});

    seen.expect(wide.lo(), {10, 11, 12, 13});
    seen.expect(wide.hi(), {13, 13, 11, 10});
    seen.expect(wide.even(), {10, 12, 13, 11});
    seen.expect(wide.odd(), {11, 13, 13, 10});
    const int3 three = v.xyz();
    seen.expect(three.lo(), {10, 11});
    seen.expect(three.even(), {10, 12});
    seen.expect(int2(three.hi())[0], 12);
    seen.expect(int2(three.odd())[0], 11);
  });
  STATIC_CHECK(WELL_FORMED(int3, int4, a.zzxy(), b.rg(), a.hi()));
  STATIC_CHECK_FALSE(WELL_FORMED(int3, int4, a.xw()));
  STATIC_CHECK_FALSE(WELL_FORMED(int3, int4, a.rg()));
  STATIC_CHECK_FALSE(WELL_FORMED(int8, int1, a.xy()));
  STATIC_CHECK_FALSE(WELL_FORMED(int8, int1, b.lo()));
  STATIC_CHECK_FALSE(WELL_FORMED(int8, int1, b.hi()));
  STATIC_CHECK_FALSE(WELL_FORMED(int8, int1, b.even()));
  STATIC_CHECK_FALSE(WELL_FORMED(int8, int1, b.odd()));
}

TEST_CASE("A swizzle needs a valid number of valid indexes", "[clause:swizzle-indexes]") {
  STATIC_CHECK(WELL_FORMED(int3, int, a.template swizzle<2, 2, 0, 1>()));
  STATIC_CHECK_FALSE(WELL_FORMED(int3, int, a.template swizzle<3>()));
  STATIC_CHECK_FALSE(WELL_FORMED(int3, int, a.template swizzle<-1>()));
  STATIC_CHECK_FALSE(WELL_FORMED(int3, int, a.template swizzle<0, 0, 0, 0, 0>()));
  STATIC_CHECK_FALSE(WELL_FORMED(int3, int, a.template swizzle<>()));
  STATIC_CHECK(takes_up_to_18_indexes<int3> == 0b001'0000'0001'0001'1110);
  STATIC_CHECK(takes_up_to_18_indexes<const int3> == 0b001'0000'0001'0001'1110);
  STATIC_CHECK(WELL_FORMED(const int3, int, a.template swizzle<2>()));
  STATIC_CHECK_FALSE(WELL_FORMED(const int3, int, a.template swizzle<0, 3>()));
  STATIC_CHECK_FALSE(WELL_FORMED(const int3, int, a.template swizzle<0, -1>()));
}

TEST_CASE("elem names the indexes", "[clause:swizzle-elem]") {
  CHECK(std::array{elem::x, elem::y, elem::z, elem::w} == std::array{0, 1, 2, 3});
  CHECK(std::array{elem::r, elem::g, elem::b, elem::a} == std::array{0, 1, 2, 3});
  CHECK(std::vector{elem::s0, elem::s1, elem::s2, elem::s3, elem::s4, elem::s5, elem::s6, elem::s7,
                    elem::s8, elem::s9, elem::sA, elem::sB, elem::sC, elem::sD, elem::sE,
                    elem::sF} == support::sequence(16));
}

TEST_CASE("A swizzle is writable unless its vec is const", "[clause:swizzle-kinds]") {
  STATIC_CHECK(WELL_FORMED(int4, int2, a.xy() = b, a.lo() = b, a.hi() = b, a.even() = b,
                           a.odd() = b, a.template swizzle<3, 0>() = b));
  STATIC_CHECK(WELL_FORMED(const int4, int2, b = a.xy(), b = a.lo() + a.hi(),
                           a.template swizzle<0, 0, 0, 0, 0, 0, 0, 0>()));
  STATIC_CHECK_FALSE(WELL_FORMED(const int4, int2, a.lo() = b));
  STATIC_CHECK_FALSE(WELL_FORMED(const int4, int2, a.template swizzle<3, 0>() = b));
}

TEST_CASE("A program cannot construct a swizzle", "[clause:swizzle-not-copyable]") {
  using writable = decltype(std::declval<int4&>().zw());
  using read_only = decltype(std::declval<const int4&>().zw());
  STATIC_CHECK_FALSE(
      (std::is_default_constructible_v<writable> || std::is_default_constructible_v<read_only>));
  STATIC_CHECK_FALSE(
      (std::is_copy_constructible_v<writable> || std::is_copy_constructible_v<read_only>));
}

TEST_CASE("A swizzle names the element type of its vec", "[clause:swizzle-member-types]") {
  using writable = decltype(std::declval<int4&>().zw());
  using read_only = decltype(std::declval<const int4&>().zw());
  STATIC_CHECK(
      (std::is_same_v<writable::element_type, int> && std::is_same_v<writable::value_type, int>));
  STATIC_CHECK(
      (std::is_same_v<read_only::element_type, int> && std::is_same_v<read_only::value_type, int>));
}

TEST_CASE("A swizzle is a view of its vec", "[clause:swizzle-view]") {
  check_on_host_and_device([](observer& seen) {
    int4 v{10, 11, 12, 13};
    {
      const auto reversed = v.wzyx();
      v[3] = 5;
      seen.expect(shown<int4>(reversed), {5, 12, 11, 10});
      v[0] = 6;
      reversed = int4{reversed[0], 7, 8, reversed[3]};
      reversed[1] += 2;
    }
    seen.expect(v, {6, 8, 9, 5});
  });
}

TEST_CASE("The elements of a swizzle are references into its vec",
          "[clause:swizzle-element-access]") {
  int4 v{10, 11, 12, 13};
  const auto reversed = v.wzyx();
  const auto read_only = std::as_const(v).wzy();
  CHECK_TYPE(int&, reversed[0]);
  CHECK_TYPE(int&, reversed.a());
  CHECK_TYPE(const int&, read_only[0]);
  CHECK_TYPE(const int&, read_only.s2());
  CHECK(std::array{&reversed[1], &reversed.w(), &reversed.r(), &reversed.s2()} ==
        std::array{&v[2], &v[0], &v[3], &v[1]});
  CHECK(&read_only.y() == &v[2]);
  STATIC_CHECK_FALSE(WELL_FORMED(int4, int, a.xyz().w()));
  STATIC_CHECK_FALSE(WELL_FORMED(int4, int, a.xyz().r()));
}

TEST_CASE("A swizzle of a swizzle is a view of the same vec", "[clause:swizzle-compose]") {
  STATIC_CHECK_FALSE(WELL_FORMED(const int4, int2, a.wzyx().lo() = b));
  STATIC_CHECK_FALSE(WELL_FORMED(int4, int, a.xy().xz()));
  STATIC_CHECK_FALSE(WELL_FORMED(int4, int, a.xy().lo().lo()));
  check_on_host_and_device([](observer& seen) {
    int4 v{7, 11, 6, 5};
    const auto reversed = v.wzyx();
    seen.expect(shown<int2>(reversed.swizzle<2, 0>()), {11, 5});
    seen.expect(shown<int4>(v.xy().yyxy()), {11, 11, 7, 11});
    reversed.hi().lo() = 8;
    v.xxw().yz() = int2{1, 2}; // The repeated element is left behind, so this one is writable.
    seen.expect(v, {1, 8, 6, 2});
    v.xyz().hi() = int2{3, 4};
    seen.expect(v, {1, 8, 3, 2});
  });
}

TEST_CASE("A swizzle has the members of a vec", "[clause:swizzle-members]") {
  using view = decltype(short8().swizzle<0, 1, 2>());
  STATIC_CHECK((view::size() == 3 && view::byte_size() == 8));
  STATIC_CHECK_FALSE(std::is_constructible_v<short, view>);
  check_on_host_and_device([v = float4{1, 1.5F, -2, 0}](observer& seen) {
    seen.expect(v.zy().get_count(), 2);
    seen.expect(v.zy().get_size(), 8);
    seen.expect(v.zy().convert<int, rounding_mode::rtp>(), {-2, 2});
    seen.expect(v.zx().convert<int>(), {-2, 1});
    seen.expect(v.zx().as<uint2>(), {0xc0000000, 0x3f800000});
    const float only = v.swizzle<1>();
    seen.expect(only, 1.5F);
    seen.expect(static_cast<colour>(int2{0, 1}.swizzle<1>()), colour::green);
  });
}

TEST_CASE("Assignment writes only the shown elements", "[clause:swizzle-assign]") {
  check_on_host_and_device([](observer& seen) {
    int4 v{10, 11, 12, 13};
    const int2 other{1, 2};
    v.wx() = other;
    seen.expect(v, {2, 11, 12, 1});
    v.odd() = 0;
    seen.expect(v, {2, 0, 12, 0});
    v.hi() = other.yy();
    seen.expect(v, {2, 0, 2, 2});
    int4 source{5, 6, 7, 8};
    v.yx() = source.yx();
    seen.expect(v, {5, 6, 2, 2});
    int3 three{10, 11, 12};
    three.hi() = other; // The second value has no element to go to.
    seen.expect(three, {10, 11, 1});
  });
}

TEST_CASE("Assignment to a swizzle is a const member for matching operands",
          "[clause:swizzle-assign]") {
  int4 v{};
  const auto view = v.xy();
  CHECK(&(view = 1) == &view);
  CHECK(&(view = int2(1)) == &view);
  CHECK(&(view = v.zw()) == &view);
  STATIC_CHECK_FALSE(WELL_FORMED(int4, float4, a.xy() = b.xy()));
  STATIC_CHECK_FALSE(WELL_FORMED(int4, int4, a.xy() = b.xyz()));
}

TEST_CASE("The two sides of an assignment may overlap", "[clause:swizzle-assign-overlap]") {
  check_on_host_and_device([](observer& seen) {
    int4 v{1, 2, 3, 4};
    v.xy() = v.yx();
    seen.expect(v, {2, 1, 3, 4});
    v.wzyx() = v;
    seen.expect(v, {4, 3, 1, 2});
    v.yzw() += v.xyz();
    seen.expect(v, {4, 7, 4, 3});
    v.xy() *= v.x();
    seen.expect(v, {16, 28, 4, 3});
  });
}

TEST_CASE("A const or repeating swizzle cannot be written", "[clause:swizzle-read-only]") {
  using pointer = raw_global_ptr<const int>;
  STATIC_CHECK(WELL_FORMED(int4, int2, a.xy() = b, a.xy() = b.xy(), a.xy() += b, ++a.xy()));
  STATIC_CHECK(WELL_FORMED(int4, pointer, a.xy().load(0, b)));
  STATIC_CHECK_FALSE(WELL_FORMED(const int4, int2, a.xy() = b));
  STATIC_CHECK_FALSE(WELL_FORMED(const int4, int2, a.xy() = a.xy()));
  STATIC_CHECK_FALSE(WELL_FORMED(const int4, int2, a.xy() += b));
  STATIC_CHECK_FALSE(WELL_FORMED(const int4, int, a.xy()[0] = b));
  STATIC_CHECK_FALSE(WELL_FORMED(int4, int2, a.xx() = b));
  STATIC_CHECK_FALSE(WELL_FORMED(int4, int2, a.xx() = a.xx()));
  STATIC_CHECK_FALSE(WELL_FORMED(int4, int, a.xyx() -= b));
  STATIC_CHECK_FALSE(WELL_FORMED(int4, int, a.xyx().xz()--));
  STATIC_CHECK_FALSE(WELL_FORMED(int4, pointer, a.xx().load(0, b)));
}

TEST_CASE("A swizzle loads and stores its own elements", "[clause:swizzle-load-store]") {
  queue q;
  support::device_array<int> memory(q, support::sequence(8));
  q.single_task([data = memory.data()] {
    int4 v(-1);
    v.wx().load(0, global_pointer<const int>(data + 6));
    std::as_const(v).xyw().store(1, global_pointer(data));
  });
  CHECK(memory.read() == std::vector{0, 1, 2, 7, -1, 6, 6, 7});
}

TEST_CASE("The offset of a load counts whole swizzles", "[clause:swizzle-load-offset]") {
  std::array memory{0, 1, 2, 3, 4, 5, 6, 7};
  int4 v(-1);
  v.wx().load(3, memory.data());
  v.xw().store(1, memory.data());
  CHECK(memory == std::array{0, 1, 7, 6, 4, 5, 6, 7});
}

TEST_CASE("Operators treat a swizzle as the vec of its values", "[clause:swizzle-operators]") {
  CHECK_TYPE(int2, int4().xy() + int4().zz());
  CHECK_TYPE(int3, float4().xyz() < 0);
  check_on_host_and_device([](observer& seen) {
    int4 v{8, 21, 22, 0};
    seen.expect(~std::as_const(v).xw() & v.yz(), {21, 22});
    seen.expect(v.zy() - v.xx(), {14, 13});
    seen.expect(int2{1, 2} - v.xy(), {-7, -19});
    seen.expect(100 / v.xy(), {12, 4});
    seen.expect(-v.yx(), {-21, -8});
    seen.expect(!v.xw(), {0, -1});
    seen.expect(v.xw() > int2{4, 4}, {-1, 0});
    seen.expect(v.swizzle<0>() && int1{4}, {(int1{8} && int1{4})[0]});
  });
}

TEST_CASE("A swizzle updates the elements that it shows", "[clause:swizzle-compound-assignment]") {
  int4 target{};
  const auto view = target.xy();
  CHECK_TYPE(int2, view++);
  CHECK(&(view += 1) == &view);
  const auto& decremented = --view;
  CHECK(&decremented == &view);
  check_on_host_and_device([](observer& seen) {
    int4 v{8, 21, 22, 0};
    v.zx() <<= int2{1, 2};
    seen.expect(v, {32, 21, 44, 0});
    seen.expect(v.wy()++, {0, 21});
    seen.expect(--v.xw(), {31, 0});
    seen.expect(v, {31, 22, 44, 0});
    const int2 other{2, 4};
    v.zy() /= other.yx();
    seen.expect(v, {31, 11, 11, 0});
  });
}
