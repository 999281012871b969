#pragma once

// Runs a function as a kernel and as a plain loop, and compares what the two leave in memory.

#include "support/lean_assertions.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <functional>
#include <random>
#include <vector>

namespace vectoriser {

using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

inline sycl::queue& the_queue() {
  static sycl::queue queue;
  return queue;
}

/// Spreads each bit of a number over the result.
constexpr u32 mix(u32 number) {
  number = (number ^ number >> 15) * 0x2c1b3c6dU + 1;
  return number ^ number >> 13;
}

/// The most work-items in a launch of `compare`.
constexpr std::size_t most_items = 64;

/// What a launch of `compare` gives its work-items, besides random data.
struct choices {
  std::array<bool, most_items> on;   ///< For masks: all, none, few, half or most.
  std::array<u32, most_items> place; ///< A permutation.
  u32 number;
};

using runner = std::function<void(std::size_t count, const choices&, void* data)>;

[[gnu::noinline]] inline void compare_runs(std::size_t bytes, const runner& on_device,
                                           const runner& on_host) {
  std::mt19937_64 random{1};
  for (std::size_t round = 0; round < 200; ++round) {
    const std::size_t count = round % 2 == 0 ? most_items : random() % most_items + 1;
    choices chosen{.on = {}, .place = {}, .number = static_cast<u32>(random())};
    for (u32 i = 0; i < most_items; ++i) {
      chosen.on[i] = random() % 8 < std::array{8U, 0U, 1U, 4U, 7U}[round % 5];
      chosen.place[i] = i;
    }
    std::ranges::shuffle(chosen.place, random);
    std::vector<u64> found(bytes / sizeof(u64) + 1);
    std::ranges::generate(found, std::ref(random));
    std::vector<u64> expected = found;
    on_device(count, chosen, found.data());
    on_host(count, chosen, expected.data());
    const auto agreeing_words = std::ranges::mismatch(found, expected).in1 - found.begin();
    CAPTURE(round, count);
    REQUIRE(agreeing_words == std::ssize(found));
  }
}

/// Checks `function(i, choices, data)` with many sizes and masks. `Data` starts as random bytes.
template <class Data, class Function>
void compare(Function function) {
  compare_runs(
      sizeof(Data),
      [=](std::size_t count, const choices& chosen, void* data) {
        the_queue()
            .parallel_for(count,
                          [=, chosen = &chosen](std::size_t i) {
                            function(i, *chosen, *static_cast<Data*>(data));
                          })
            .wait();
      },
      [=](std::size_t count, const choices& chosen, void* data) {
#pragma clang loop vectorize(disable) unroll(disable)
        for (std::size_t i = 0; i < count; ++i) function(i, chosen, *static_cast<Data*>(data));
      });
}

} // namespace vectoriser
