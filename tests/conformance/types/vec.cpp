#include "support/aspects.hpp"
#include "support/observations.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <climits>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>
#include <utility>

using namespace sycl;
using support::check_on_host_and_device;
using support::infinity;
using support::not_a_number;
using support::observer;

namespace {

using byte2 = vec<std::byte, 2>;
using bool2 = vec<bool, 2>;
using int1 = vec<int, 1>;
enum class colour { red, green };

/// Expects the results of converting one value with `rte`, `rtz`, `rtp` and `rtn`.
template <typename To, typename From>
void expect_modes(observer& seen, From value, const To (&expected)[4],
                  int line = __builtin_LINE()) {
  const vec<From, 1> source(value);
  const vec<To, 4> converted(source.template convert<To, rounding_mode::rte>(),
                             source.template convert<To, rounding_mode::rtz>(),
                             source.template convert<To, rounding_mode::rtp>(),
                             source.template convert<To, rounding_mode::rtn>());
  seen.expect(converted, expected, 0, line);
}

} // namespace

TEST_CASE("A vec of three takes the room of four", "[clause:vec-size][clause:vec-layout]") {
  STATIC_CHECK((float3::size() == 3 && float3::byte_size() == 16 && sizeof(float3) == 16));
  STATIC_CHECK((short8::size() == 8 && short8::byte_size() == 16 && sizeof(short8) == 16));
  STATIC_CHECK(
      (std::is_same_v<float3::element_type, float> && std::is_same_v<float3::value_type, float>));
  STATIC_CHECK((noexcept(float3::size()) && noexcept(float3::byte_size())));
  CHECK_TYPE(std::size_t, float3::size());
  CHECK_TYPE(std::size_t, float3::byte_size());
  CHECK(float3().get_count() == 3);
  CHECK(float3().get_size() == 16);
  STATIC_CHECK((alignof(int1) == 4 && alignof(char3) == 4 && alignof(float16) == 64));
  STATIC_CHECK(alignof(double16) >= 64);

  struct captured {
    char tag;
    int3 position;
    char end;
  };
  check_on_host_and_device([from_host = captured{'a', {1, 2, 3}, 'z'}](observer& seen) {
    seen.expect(from_host.position, {1, 2, 3});
    seen.expect(from_host.end, 'z');
    seen.expect(sizeof(captured), 48);
    seen.expect(bit_cast<std::array<int, 4>>(int4{5, 6, 7, 8})[2], 7);
  });
}

TEST_CASE("The aliases of vec name fixed-width elements", "[clause:vec-aliases]") {
  STATIC_CHECK(std::is_same_v<char2, vec<std::int8_t, 2>>);
  STATIC_CHECK(std::is_same_v<uchar3, vec<std::uint8_t, 3>>);
  STATIC_CHECK(std::is_same_v<short4, vec<std::int16_t, 4>>);
  STATIC_CHECK(std::is_same_v<ushort8, vec<std::uint16_t, 8>>);
  STATIC_CHECK(std::is_same_v<int16, vec<std::int32_t, 16>>);
  STATIC_CHECK(std::is_same_v<uint2, vec<std::uint32_t, 2>>);
  STATIC_CHECK(std::is_same_v<long3, vec<std::int64_t, 3>>);
  STATIC_CHECK(std::is_same_v<ulong4, vec<std::uint64_t, 4>>);
  STATIC_CHECK(std::is_same_v<half8, vec<half, 8>>);
  STATIC_CHECK(std::is_same_v<float16, vec<float, 16>>);
  STATIC_CHECK(std::is_same_v<double2, vec<double, 2>>);
}

TEST_CASE("A vec is built from one scalar, or from pieces",
          "[clause:vec-construct-broadcast][clause:vec-construct-pieces]") {
  STATIC_CHECK_FALSE(std::is_convertible_v<int, int2>);
  STATIC_CHECK(std::is_convertible_v<int, int1>);
  STATIC_CHECK_FALSE(std::is_constructible_v<int4, int2, int>);
  STATIC_CHECK_FALSE(std::is_constructible_v<int4, int2, int3>);
  STATIC_CHECK_FALSE(std::is_constructible_v<int4, int2, float2>);
  STATIC_CHECK_FALSE(std::is_constructible_v<int4, int2, mint2>);
  STATIC_CHECK_FALSE(std::is_assignable_v<int2&, colour>);
  CHECK_TYPE(int2&, std::declval<int2&>() = 1.0F);
  [[maybe_unused]] constexpr int4 constant(1);
  check_on_host_and_device([](observer& seen) {
    int3 v(7);
    seen.expect(v, {7, 7, 7});
    seen.expect(v = 2.5F, {2, 2, 2});
    const int2 pair{1, 2};
    seen.expect(int8(0, pair, 3.0F, pair.swizzle<1, 0, 1>(), int1(9)), {0, 1, 2, 3, 2, 1, 2, 9});
  });
}

TEST_CASE("A constant vec is built from pieces", "[clause:vec-construct-pieces]") {
  constexpr int4 joined(1, int2(2), 3);
  CHECK(joined[2] == 2);
}

TEST_CASE("A vec deduces its type from scalars of one type", "[clause:vec-deduction]") {
  CHECK_TYPE(float3, vec{1.0F, 2.0F, 3.0F});
  CHECK_TYPE(int1, vec{1});
}

TEST_CASE("Of mixed scalars, the first gives a vec its type", "[clause:vec-deduction-mixed]") {
  CHECK_TYPE(float2, vec{1.0F, 2});
  CHECK(vec{1.0F, 2}[1] == 2);
  CHECK_TYPE(int2, vec{1, 2.0F});
}

TEST_CASE("A vec is copied element by element", "[clause:vec-default-and-copy]") {
  constexpr int3 original{1, 2, 3};
  constexpr int3 copy = original;
  int3 target;
  CHECK(&(target = copy) == &target);
  CHECK(std::array{target[0], target[1], target[2]} == std::array{1, 2, 3});
}

TEST_CASE("A vec of one element is nearly a scalar", "[clause:vec-one-element]") {
  const int1 one(1);
  const int same = one;
  const double wider = one;
  CHECK(same == 1);
  CHECK(wider == 1);
  CHECK(static_cast<colour>(one) == colour::green);
  CHECK(static_cast<half>(one) == 1);
  STATIC_CHECK_FALSE(std::is_convertible_v<int1, colour>);
  STATIC_CHECK_FALSE(std::is_constructible_v<int, int2>);
}

TEST_CASE("Without the macro there are no simple swizzles", "[clause:swizzle-simple]") {
  STATIC_CHECK_FALSE(WELL_FORMED(int4, int4, a.xy()));
  STATIC_CHECK_FALSE(WELL_FORMED(int4, int4, a.rg()));
}

TEST_CASE("Named elements are references", "[clause:vec-element-access]") {
  int4 v{};
  const int16 wide{};
  CHECK_TYPE(int&, v.x());
  CHECK_TYPE(const int&, wide.sF());
  CHECK_TYPE(const int&, wide[0]);
  const std::array position{&v.x(), &v.y(), &v.z(), &v.w()};
  CHECK(position == std::array{&v[0], &v[1], &v[2], &v[3]});
  CHECK(position == std::array{&v.r(), &v.g(), &v.b(), &v.a()});
  const std::array numbered{&wide.s0(), &wide.s1(), &wide.s2(), &wide.s3(), &wide.s4(), &wide.s5(),
                            &wide.s6(), &wide.s7(), &wide.s8(), &wide.s9(), &wide.sA(), &wide.sB(),
                            &wide.sC(), &wide.sD(), &wide.sE(), &wide.sF()};
  for (int index = 0; index < 16; ++index) CHECK(numbered[index] == &wide[index]);
  STATIC_CHECK(WELL_FORMED(int3, int8, a.z(), b.s7()));
  STATIC_CHECK_FALSE(WELL_FORMED(int3, int8, a.w()));
  STATIC_CHECK_FALSE(WELL_FORMED(int3, int8, a.r()));
  STATIC_CHECK_FALSE(WELL_FORMED(int3, int8, b.x()));
  STATIC_CHECK_FALSE(WELL_FORMED(int3, int8, b.s8()));
}

TEST_CASE("load and store step by whole vectors, without padding",
          "[clause:vec-load-store][clause:vec-as]") {
  check_on_host_and_device([](observer& seen) {
    mint8 memory{0, 1, 2, 3, 4, 5, 6, 7};
    int3 v;
    v.load(1, memory.begin() + 1);
    seen.expect(v, {4, 5, 6});
    v.store(1, memory.begin());
    seen.expect(memory, {0, 1, 2, 4, 5, 6, 6, 7});
    seen.expect(float2{1, -2}.as<uint2>(), {0x3f800000, 0xc0000000});
  });

  queue q;
  support::device_array<int> memory(q, support::sequence(6));
  q.single_task([data = memory.data()] {
    constexpr auto global = access::address_space::global_space;
    int2 v;
    v.load(2, address_space_cast<global, access::decorated::yes>(static_cast<const int*>(data)));
    v.store(1, address_space_cast<global, access::decorated::no>(data));
  });
  CHECK(memory.read() == std::vector{0, 1, 4, 5, 4, 5});
}

TEST_CASE("Operators work on each element", "[clause:vec-arithmetic][clause:vec-scalar-operand]") {
  CHECK_TYPE(char2, char2() + char2());
  CHECK_TYPE(float2, 1.0 * float2());
  check_on_host_and_device([a = int2{-13, 6}, b = int2{2, 3}](observer& seen) {
    seen.expect(a + b, {-11, 9});
    seen.expect(a - b, {-15, 3});
    seen.expect(a * b, {-26, 18});
    seen.expect(a / b, {-6, 2});
    seen.expect(a % b, {-1, 0});
    seen.expect(a & b, {2, 2});
    seen.expect(a | b, {-13, 7});
    seen.expect(a ^ b, {-15, 5});
    seen.expect(a << b, {-52, 48});
    seen.expect(a >> b, {-4, 0});
    seen.expect(uint2{0x80000000, 4} >> uint2{31, 1}, {1, 2});
    seen.expect(+a, {-13, 6});
    seen.expect(-a, {13, -6});
    seen.expect(~a, {12, -7});
    seen.expect(ushort2{65535, 256} * ushort2{65535, 256}, {1, 0});
    seen.expect(~byte2{std::byte{1}} & std::byte{3}, {std::byte{2}, std::byte{2}});

    seen.expect(20 - b, {18, 17});
    seen.expect(1 << b, {4, 8});
    seen.expect(b * 2.0F, {4, 6});
    seen.expect(int1(10) - b, {8, 7});
  });
}

TEST_CASE("A scalar operand is converted first", "[clause:vec-scalar-converted]") {
  CHECK((int2{2, 3} * 2.75F)[1] == 6);
  CHECK((2.75F == int2{2, 3})[0] == -1);
}

TEST_CASE("Compound assignments update a vec in place", "[clause:vec-compound-assignment]") {
  int2 target{1, 2};
  CHECK(&(target += 1) == &target);
  const int2& incremented = ++target;
  CHECK(&incremented == &target);
  check_on_host_and_device([](observer& seen) {
    int2 v{10, 20};
    seen.expect(v += int2{1, 2}, {11, 22});
    seen.expect(v -= 1, {10, 21});
    seen.expect(v *= v[0], {100, 210});
    seen.expect(v /= 4, {25, 52});
    seen.expect(v %= 16, {9, 4});
    seen.expect(v <<= 2, {36, 16});
    seen.expect(v >>= int2{1, 1}, {18, 8});
    seen.expect(v |= 3, {19, 11});
    seen.expect(v &= 14, {2, 10});
    seen.expect(v ^= 3, {1, 9});
    seen.expect(v++, {1, 9});
    seen.expect(++v, {3, 11});
    seen.expect(v--, {3, 11});
    seen.expect(--v, {1, 9});
  });
}

TEST_CASE("Comparisons and logical operators give masks",
          "[clause:vec-comparison][clause:vec-logical]") {
  CHECK_TYPE(char2, bool2() == bool2());
  CHECK_TYPE(short3, half3() < half3());
  CHECK_TYPE(int4, uint4() && uint4());
  CHECK_TYPE(long2, !double2());
  check_on_host_and_device([v = float4{0, 1, 2, not_a_number}](observer& seen) {
    seen.expect(v == 1, {0, -1, 0, 0});
    seen.expect(v != 1, {-1, 0, -1, -1});
    seen.expect(v < 1, {-1, 0, 0, 0});
    seen.expect(v <= 1, {-1, -1, 0, 0});
    seen.expect(v > 1, {0, 0, -1, 0});
    seen.expect(1 >= v, {-1, -1, 0, 0});
    seen.expect(!v, {-1, 0, 0, 0});
    seen.expect(!int2{3, 0}, {0, -1});
    seen.expect((int4{0, 0, 2, 2} && int4{0, 4, 0, 4}) != 0, {0, 0, 0, -1});
    seen.expect((int4{0, 0, 2, 2} || int4{0, 4, 0, 4}) != 0, {0, -1, -1, -1});
    seen.expect((1 && v) != 0, {0, -1, -1, -1});
  });
}

TEST_CASE("A true conjunction or disjunction is -1", "[clause:vec-logical-true]") {
  check_on_host_and_device([](observer& seen) {
    seen.expect(int1{8} && int1{4}, {-1});
    seen.expect(int4{0, 0, 2, 2} && int4{0, 4, 0, 4}, {0, 0, 0, -1});
    seen.expect(int4{0, 0, 2, 2} || int4{0, 4, 0, 4}, {0, -1, -1, -1});
  });
}

TEST_CASE("An operator exists only for suitable elements", "[clause:vec-operator-availability]") {
  STATIC_CHECK(WELL_FORMED(int2, int2, a % b, a << b, a &= b, ~a, ++a, a && b));
  STATIC_CHECK_FALSE(WELL_FORMED(float2, float2, a % b));
  STATIC_CHECK_FALSE(WELL_FORMED(half2, half2, a << b));
  STATIC_CHECK_FALSE(WELL_FORMED(double2, double2, a &= b));
  STATIC_CHECK_FALSE(WELL_FORMED(float2, float2, ~a));
  STATIC_CHECK(WELL_FORMED(byte2, byte2, a ^ b, a |= b, a < b));
  STATIC_CHECK_FALSE(WELL_FORMED(byte2, byte2, a + b));
  STATIC_CHECK_FALSE(WELL_FORMED(byte2, byte2, a >> b));
  STATIC_CHECK_FALSE(WELL_FORMED(byte2, byte2, a && b));
  STATIC_CHECK_FALSE(WELL_FORMED(bool2, bool2, ++a));
  STATIC_CHECK_FALSE(WELL_FORMED(int2, float2, a + b));
  STATIC_CHECK_FALSE(WELL_FORMED(int2, int3, a == b));
  STATIC_CHECK_FALSE(WELL_FORMED(const int2, int2, a += b));
}

TEST_CASE("convert rounds to an integer as the mode says",
          "[clause:convert-to-integer][clause:convert-modes]") {
  CHECK_TYPE(short3, float3().convert<std::int16_t>());
  check_on_host_and_device([x = 2.5F, odd = (1 << 24) + 3](observer& seen) {
    expect_modes<int>(seen, x, {2, 2, 3, 2});
    expect_modes<int>(seen, x + 1, {4, 3, 4, 3});
    expect_modes<std::int8_t>(seen, -x, {-2, -2, -2, -3});
    expect_modes<std::int64_t>(seen, -x * 0x1p40F,
                               {-5LL << 39, -5LL << 39, -5LL << 39, -5LL << 39});
    expect_modes<bool>(seen, x / 8, {false, false, true, false});
    expect_modes<std::uint8_t>(seen, odd, {3, 3, 3, 3});
  });
  const int4 nearest = double4{2.5, 3.5, -2.75, 2.25}.convert<int, rounding_mode::rte>();
  CHECK(std::array{nearest[0], nearest[1], nearest[2], nearest[3]} == std::array{2, 4, -3, 2});
  CHECK(double2(2.25).convert<int, rounding_mode::rtp>()[1] == 3);
  CHECK(double2(-2.25).convert<int, rounding_mode::rtn>()[1] == -3);
  CHECK(double2(-2.75).convert<int, rounding_mode::rtz>()[1] == -2);
}

TEST_CASE("By default, conversion between floating-point types rounds to nearest",
          "[clause:convert-modes]") {
  const float2 narrowed = double2{1 + 0x1.8p-24, 1 + 0x1p-24}.convert<float>();
  CHECK(std::array{narrowed[0], narrowed[1]} == std::array{0x1.000002p0F, 1.0F});
}

TEST_CASE("The automatic mode goes by the source", "[clause:convert-automatic]") {
  check_on_host_and_device([x = 2.5F, odd = (1 << 24) + 3](observer& seen) {
    seen.expect(float3{x, x + 1, -1.75F}.convert<int>(), {2, 4, -2});
    seen.expect(int2{odd, -odd}.convert<float>(), {0x1.000002p24F, -0x1.000002p24F});
  });
}

TEST_CASE("convert rounds an integer to float as the mode says",
          "[clause:convert-to-floating][clause:convert-modes]") {
  check_on_host_and_device([odd = (1 << 24) + 1, all = ~std::uint64_t{0}](observer& seen) {
    expect_modes<float>(seen, odd, {0x1p24F, 0x1p24F, 0x1.000002p24F, 0x1p24F});
    expect_modes<float>(seen, -odd, {-0x1p24F, -0x1p24F, -0x1p24F, -0x1.000002p24F});
    expect_modes<float>(seen, 0, {0, 0, 0, 0});
    expect_modes<float>(seen, INT_MAX, {0x1p31F, 0x1.fffffep30F, 0x1p31F, 0x1.fffffep30F});
    expect_modes<float>(seen, INT_MIN, {-0x1p31F, -0x1p31F, -0x1p31F, -0x1p31F});
    expect_modes<float>(seen, all, {0x1p64F, 0x1.fffffep63F, 0x1p64F, 0x1.fffffep63F});
  });
}

TEST_CASE("convert narrows a double as the mode says", "[clause:convert-to-floating]") {
  SKIP_UNLESS_ASPECT(device(), fp64);
  check_on_host_and_device([x = 1 + 0x1p-40](observer& seen) {
    constexpr float largest = std::numeric_limits<float>::max();
    expect_modes<float>(seen, x, {1, 1, 0x1.000002p0F, 1});
    expect_modes<float>(seen, -x * 1e300, {-infinity, -largest, -largest, -infinity});
    expect_modes<float>(seen, std::numeric_limits<double>::infinity(),
                        {infinity, infinity, infinity, infinity});
    expect_modes<float>(seen, std::numeric_limits<double>::quiet_NaN(),
                        {not_a_number, not_a_number, not_a_number, not_a_number});
    expect_modes<int>(seen, x, {1, 1, 2, 1});
  });
}

TEST_CASE("convert narrows to half as the mode says", "[clause:convert-to-floating]") {
  SKIP_UNLESS_ASPECT(device(), fp16);
  check_on_host_and_device([](observer& seen) {
    expect_modes<half>(seen, 2051, {2052, 2050, 2052, 2050});
    expect_modes<half>(seen, -100000, {-infinity, -65504, -65504, -infinity});
    expect_modes<half>(seen, std::uint16_t{65535}, {infinity, 65504, infinity, 65504});
    expect_modes<half>(seen, -1e-20F, {-0.0F, -0.0F, -0.0F, -0x1p-24F});
    expect_modes<int>(seen, half(-1.5F), {-2, -1, -1, -2});
  });
}
