#define SYCL_SIMPLE_SWIZZLES

#include "support/observations.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <type_traits>

using namespace sycl;
using support::check_on_host_and_device;
using support::observer;

namespace {
using int1 = vec<int, 1>;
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
    seen.expect(v.xy().yyxy(), {11, 11, 10, 11});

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
}

TEST_CASE("A swizzle needs a valid number of valid indexes", "[clause:swizzle-indexes]") {
  STATIC_CHECK(WELL_FORMED(int3, int, a.template swizzle<2, 2, 0, 1>()));
  STATIC_CHECK_FALSE(WELL_FORMED(int3, int, a.template swizzle<3>()));
  STATIC_CHECK_FALSE(WELL_FORMED(int3, int, a.template swizzle<-1>()));
  STATIC_CHECK_FALSE(WELL_FORMED(int3, int, a.template swizzle<0, 0, 0, 0, 0>()));
  STATIC_CHECK_FALSE(WELL_FORMED(int3, int, a.template swizzle<>()));
}

TEST_CASE("elem names the indexes", "[clause:swizzle-elem]") {
  CHECK(std::array{elem::x, elem::y, elem::z, elem::w} == std::array{0, 1, 2, 3});
  CHECK(std::array{elem::r, elem::g, elem::b, elem::a} == std::array{0, 1, 2, 3});
  CHECK(std::vector{elem::s0, elem::s1, elem::s2, elem::s3, elem::s4, elem::s5, elem::s6, elem::s7,
                    elem::s8, elem::s9, elem::sA, elem::sB, elem::sC, elem::sD, elem::sE,
                    elem::sF} == support::sequence(16));
}

TEST_CASE("A swizzle is a view of its vec",
          "[clause:swizzle-view][clause:swizzle-compose][clause:swizzle-not-copyable]") {
  using view = decltype(int4().zw());
  STATIC_CHECK_FALSE(std::is_default_constructible_v<view>);
  STATIC_CHECK_FALSE(std::is_copy_constructible_v<view>);
  check_on_host_and_device([](observer& seen) {
    int4 v{10, 11, 12, 13};
    const auto reversed = v.wzyx();
    v[3] = 5;
    seen.expect(reversed, {5, 12, 11, 10});
    reversed[1] = 6;
    reversed.w() = 7;
    seen.expect(v, {7, 11, 6, 5});

    seen.expect(reversed.swizzle<2, 0>(), {11, 5});
    reversed.hi().lo() = 8;
    v.xxw().yz() = int2{1, 2}; // The repeated element is left behind, so this one is writable.
    seen.expect(v, {1, 8, 6, 2});
  });
}

TEST_CASE("A swizzle has the members of a vec", "[clause:swizzle-members]") {
  using view = decltype(short8().swizzle<0, 1, 2>());
  STATIC_CHECK((view::size() == 3 && view::byte_size() == 8));
  check_on_host_and_device([v = float4{1, 1.5F, -2, 0}](observer& seen) {
    seen.expect(v.zy().convert<int, rounding_mode::rtp>(), {-2, 2});
    seen.expect(v.zx().as<uint2>(), {0xc0000000, 0x3f800000});
    const float only = v.swizzle<1>();
    seen.expect(only, 1.5F);
  });
}

TEST_CASE("Assignment writes only the shown elements",
          "[clause:swizzle-assign][clause:swizzle-assign-overlap]") {
  check_on_host_and_device([](observer& seen) {
    int4 v{10, 11, 12, 13};
    const int2 other{1, 2};
    v.wx() = other;
    seen.expect(v, {2, 11, 12, 1});
    v.odd() = 0;
    seen.expect(v, {2, 0, 12, 0});
    v.hi() = other.yy();
    seen.expect(v, {2, 0, 2, 2});
    v.xyz().hi() = int2{7, 8};
    seen.expect(v, {2, 0, 7, 2});

    v = int4{1, 2, 3, 4};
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
  using pointer = const int*;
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
    constexpr auto global = access::address_space::global_space;
    int4 v(-1);
    v.wx().load(3,
                address_space_cast<global, access::decorated::no>(static_cast<const int*>(data)));
    v.xyw().store(1, address_space_cast<global, access::decorated::no>(data));
  });
  CHECK(memory.read() == std::vector{0, 1, 2, 7, -1, 6, 6, 7});
}

TEST_CASE("Operators treat a swizzle as the vec of its values",
          "[clause:swizzle-operators][clause:swizzle-compound-assignment]") {
  CHECK_TYPE(int2, int4().xy() + int4().zz());
  CHECK_TYPE(int3, float4().xyz() < 0);
  CHECK_TYPE(int2, int4().xy()++);
  check_on_host_and_device([](observer& seen) {
    int4 v{8, 21, 22, 0};
    seen.expect(v.zy() - v.xx(), {14, 13});
    seen.expect(int2{1, 2} - v.xy(), {-7, -19});
    seen.expect(100 / v.xy(), {12, 4});
    seen.expect(-v.yx(), {-21, -8});
    seen.expect(!v.xw(), {0, -1});
    seen.expect(v.xw() > int2{4, 4}, {-1, 0});
    seen.expect(v.swizzle<0>() && int1{4}, {-1});
    seen.expect(int1{8} && int1{4}, {-1});

    v.zx() <<= int2{1, 2};
    seen.expect(v, {32, 21, 44, 0});
    seen.expect(v.wy()++, {0, 21});
    seen.expect(--v.xw(), {31, 0});
    seen.expect(v, {31, 22, 44, 0});
  });
}
