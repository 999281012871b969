// Integers of the widths that SPIR-V lacks. Each function runs in a kernel and on the host.

#include "support/device_data.hpp"

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <random>
#include <vector>

namespace {

using std::int64_t, std::uint64_t;
using results = std::array<uint64_t, 20>;

/// Pairs of values: the extremes of a width with each other, and random ones.
std::vector<uint64_t> operands(int width) {
  const uint64_t top = uint64_t{1} << (width - 1);
  std::vector<uint64_t> values;
  for (const uint64_t a : {uint64_t{0}, uint64_t{1}, top - 1, top, ~uint64_t{0}})
    for (const uint64_t b : {uint64_t{0}, uint64_t{1}, top - 1, top, ~uint64_t{0}})
      values.insert(values.end(), {a, b});
  std::mt19937_64 random{1};
  while (values.size() < 128) values.push_back(random() >> values.size() % 3 * 20);
  return values;
}

/// Applies `function` to each record in a kernel, and checks its results and what it stored.
template <class Record, class Function>
void check_against_host(std::vector<Record> records, Function function) {
  sycl::queue queue;
  support::device_array<Record> on_device{queue, records};
  support::device_array<results> out{queue, records.size()};
  queue.parallel_for(records.size(), [=, in = on_device.data(), out = out.data()](sycl::id<1> i) {
    out[i] = function(in[i]);
  });
  std::vector<results> expected;
  expected.reserve(records.size());
  for (Record& each : records) expected.push_back(function(each));
  CHECK(out.read() == expected);
  CHECK(on_device.read() == records);
}

template <class... Values>
results list(Values... values) {
  return {static_cast<uint64_t>(values)...};
}

#pragma pack(push, 1)
/// Each field is an integer of its own, since a byte lies between them.
template <int Width>
struct apart {
  int64_t x : Width;
  char first;
  int64_t y : Width;
  char second;
  uint64_t u : Width;
  char third;
  uint64_t v : Width;
  bool operator==(const apart&) const = default;
};

/// No field but the last ends at a byte's end, so all four are one integer.
template <int Width>
struct joined {
  int64_t x : Width, y : Width - 1;
  uint64_t u : Width - 1, v : Width;
  bool operator==(const joined&) const = default;
};
#pragma pack(pop)

template <class Record>
std::vector<Record> records_of(int width) {
  const std::vector<uint64_t> values = operands(width);
  std::vector<Record> records(values.size() / 2);
  for (std::size_t i = 0; i < records.size(); ++i) {
    records[i].x = static_cast<int64_t>(values[2 * i]);
    records[i].y = static_cast<int64_t>(values[2 * i + 1]);
    records[i].u = values[2 * i];
    records[i].v = values[2 * i + 1];
  }
  return records;
}

template <int Width>
constexpr auto field_arithmetic = [](auto& r) {
  constexpr uint64_t most = (uint64_t{1} << Width) - 1;
  const int64_t x = r.x, y = r.y;
  const uint64_t u = r.u, v = r.v;
  const results found =
      list((x > y) - (x < y), (u > v) - (u < v), x < 0 ? -x : x, std::min(x, y), std::max(u, v),
           std::popcount(u), std::countl_zero(u), std::countr_zero(v), u > v ? u - v : 0,
           std::min(u + v, most), (u << 5 | u >> (Width - 5)) & most, y != 0 ? x / y : 0,
           v != 0 ? u % v : 0, x >> v % Width, static_cast<float>(x) > 0, u == v);
  r.x = r.x < 0 ? -r.x : r.x;
  r.y += r.y / 2;
  r.u *= r.v;
  r.v = r.v > u ? r.v - u : 0;
  return found;
};

template <int Width>
struct width : std::integral_constant<int, Width> {};

} // namespace

TEMPLATE_TEST_CASE("Arithmetic on a bit-field of whole bytes is as on the host",
                   "[clause:device-language-extensions]", width<24>, width<56>) {
  constexpr int bits = TestType::value;
  check_against_host(records_of<apart<bits>>(bits), field_arithmetic<bits>);
}

TEMPLATE_TEST_CASE("Packed bit-fields that share more than 64 bits are as on the host",
                   "[clause:device-language-extensions]", width<19>, width<45>, width<61>) {
  constexpr int bits = TestType::value;
  check_against_host(records_of<joined<bits>>(bits), field_arithmetic<bits>);
}

TEST_CASE("A value that was cut to a byte may be widened to less than it was",
          "[clause:device-core-language]") {
  sycl::queue queue;
  support::device_array<std::uint8_t> bytes{queue, 4};
  support::device_array<std::uint16_t> shorts{queue, 4};
  queue.parallel_for(sycl::nd_range<1>{4, 4},
                     [bytes = bytes.data(), shorts = shorts.data()](sycl::nd_item<1> item) {
                       // The scan itself is done in 32 bits.
                       const std::uint8_t sum = sycl::inclusive_scan_over_group(
                           item.get_group(), std::uint8_t{100}, sycl::plus<std::uint8_t>{});
                       shorts[item.get_global_id(0)] = bytes[item.get_global_id(0)] = sum;
                     });
  CHECK(shorts.read() == std::vector<std::uint16_t>{100, 200, 44, 144});
}

#ifdef __clang__
TEMPLATE_TEST_CASE("The built-in operations on a _BitInt are as on the host",
                   "[clause:device-language-extensions]", width<5>, width<48>) {
  constexpr int bits = TestType::value;
  check_against_host(records_of<apart<56>>(bits), [](const apart<56>& r) {
    __extension__ using with_sign = _BitInt(bits);
    __extension__ using plain = unsigned _BitInt(bits);
    const auto x = static_cast<with_sign>(r.x), y = static_cast<with_sign>(r.y);
    const auto u = static_cast<plain>(r.u), v = static_cast<plain>(r.v);
    with_sign sum, product;
    plain difference, square;
    const results overflows =
        list(__builtin_add_overflow(x, y, &sum), __builtin_mul_overflow(x, y, &product),
             __builtin_sub_overflow(u, v, &difference), __builtin_mul_overflow(u, v, &square));
    return list(overflows[0], overflows[1], overflows[2], overflows[3], sum, product, difference,
                square, __builtin_elementwise_add_sat(x, y), __builtin_elementwise_sub_sat(x, y),
                __builtin_elementwise_add_sat(u, v), __builtin_elementwise_sub_sat(u, v),
                __builtin_elementwise_bitreverse(u), __builtin_elementwise_fshl(u, v, v),
                __builtin_elementwise_fshr(u, v, u), __builtin_popcountg(u),
                __builtin_clzg(u, bits), __builtin_ctzg(v, bits),
                static_cast<with_sign>(static_cast<float>(x >> 1)));
  });
}
#endif
