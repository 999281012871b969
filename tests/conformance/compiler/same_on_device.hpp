#pragma once

// Runs a function on the host and on the device, with numbers that the compiler cannot know.

#include "support/device_data.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <cstdint>
#include <random>
#include <vector>

using std::int32_t, std::int64_t, std::uint32_t, std::uint64_t;

/// Checks `function(a, b)` for the pairs of some edge values, and for seeded random pairs.
template <class Function>
void check_same_on_device(Function function) {
  std::vector<uint64_t> inputs;
  const uint64_t edges[] = {0,          1,          2,          0x7fffffff, 0x80000000,
                            0xffffffff, ~0ULL >> 1, 1ULL << 63, ~0ULL};
  for (const uint64_t a : edges)
    for (const uint64_t b : edges) inputs.insert(inputs.end(), {a, b});
  std::mt19937_64 random{2020}; // NOLINT(bugprone-random-generator-seed): a test repeats itself.
  for (int i = 0; i < 200; ++i) inputs.push_back(random() >> i % 64);

  using result = decltype(function(0, 0));
  sycl::queue queue;
  const std::size_t count = inputs.size() / 2;
  const support::device_array<uint64_t> in(queue, inputs);
  support::device_array<result> out(queue, count);
  queue.parallel_for(count, [=, from = in.data(), to = out.data()](std::size_t i) {
    to[i] = function(from[2 * i], from[2 * i + 1]);
  });
  const std::vector<result> seen = out.read();
  for (std::size_t i = 0; i < count; ++i) {
    CAPTURE(inputs[2 * i], inputs[2 * i + 1]);
    REQUIRE(seen[i] == function(inputs[2 * i], inputs[2 * i + 1]));
  }
}

template <class... Values>
std::array<uint64_t, sizeof...(Values)> all_of(Values... values) {
  return {static_cast<uint64_t>(values)...};
}
