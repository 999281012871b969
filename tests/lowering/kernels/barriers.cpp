// Kernels that PoCL miscompiles unless lowering steers it.

#include "support/device_compiler.hpp"
#include "support/device_data.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace {

constexpr std::size_t group_size = 16;

/// The results of `function(item, numbers, tile)` in one work-group. `numbers` counts up from 100.
template <class Function>
std::vector<unsigned> in_group(Function function, std::size_t size = group_size) {
  sycl::queue queue;
  const support::device_array<unsigned> numbers{queue, support::sequence(size, 100U)};
  support::device_array<unsigned> out{queue, size};
  queue.submit([&](sycl::handler& cgh) {
    const sycl::local_accessor<unsigned> tile{size, cgh};
    cgh.parallel_for(sycl::nd_range<1>{size, size},
                     [=, numbers = numbers.data(), out = out.data()](sycl::nd_item<1> item) {
                       out[item.get_local_id(0)] = function(item, numbers, &tile[0]);
                     });
  });
  return out.read();
}

template <class Function>
std::vector<unsigned> for_each_id(Function function) {
  std::vector<unsigned> values(group_size);
  for (unsigned id = 0; id < group_size; ++id) values[id] = function(id);
  return values;
}

unsigned enter_in_the_middle(const unsigned* numbers, unsigned x) {
  int rounds = 0;
  if ((x & 1) != 0) goto middle;
top:
  x = x * 3 + numbers[x & 7];
middle:
  for (unsigned step = 0; step < 4; ++step) {
    int tries = 0;
    do {
      if (numbers[(x + step) & 7] * 40'000'000U > x * 77'777'777U) goto done;
      x ^= x >> 3;
    } while (++tries < 3 && (x & 2) != 0);
  }
done:
  if (++rounds < 3 && (x & 16) != 0) goto top;
  return x;
}

/// One block leads to two entries of the same loop.
unsigned enter_twice(unsigned* own, unsigned x) {
  unsigned fuel = x % 4 + 1;
  const auto spend = [&] {
    if (fuel == 0) return false;
    --fuel;
    return true;
  };
  if ((x & 4) != 0 && own[0] < x) goto last;
first:
  for (unsigned i = 0; i <= x % 3; ++i) own[i] += x;
  if ((own[0] & 8) == 0 && spend()) goto first;
middle:
  own[3] = own[x % 2];
  for (unsigned i = 0; i < x % 4; ++i) x = x * 3 + own[i];
  if (own[1] % 4 == 0 && spend()) goto first;
last:
  own[2] ^= x;
  if (own[x % 4] > own[0] && spend()) goto middle;
  return x;
}

/// A loop whose count is the same for all, and too large to unroll.
unsigned mix(unsigned x, const unsigned* numbers) {
  for (std::size_t i = 0; i < 1000; ++i) x = x * 5 + numbers[i % group_size];
  return x;
}

unsigned mix_if(bool all, unsigned id, const unsigned* numbers) {
  return all || numbers[id] % 3 == 0 ? mix(id, numbers) : id;
}

unsigned mix_often(unsigned id, const unsigned* numbers) {
  unsigned x = id, rounds = 0;
  do x = mix(x, numbers);
  while (++rounds < id % 4);
  return x;
}

constexpr unsigned lane_count = 32;

/// Sub-groups part in a branch and in a loop, meet as a work-group, and part again by returning.
struct part_and_meet {
  [[sycl::reqd_sub_group_size(lane_count)]] void operator()(sycl::nd_item<1> item) const {
    const sycl::sub_group lanes = item.get_sub_group();
    const unsigned id = item.get_local_id(0), index = lanes.get_group_linear_id();
    unsigned x = id;
    if (index % 2 != 0) x = sycl::reduce_over_group(lanes, x, sycl::plus<>{});
    for (unsigned round = 0; round < index; ++round)
      x = sycl::select_from_group(lanes, x, (lanes.get_local_linear_id() + 1) % lane_count);
    out[id] = x + sycl::reduce_over_group(item.get_group(), x, sycl::plus<>{});
    if (index != 0) return;
    out[id] += sycl::exclusive_scan_over_group(lanes, 1U, sycl::plus<>{});
  }

  unsigned* out;
};

const std::vector<unsigned>& host_numbers() {
  static const auto numbers = support::sequence(group_size, 100U);
  return numbers;
}

} // namespace

TEST_CASE("A value that was read before a barrier outlives a later write",
          "[clause:device-core-language]") {
  const auto found = in_group([](sycl::nd_item<1> item, unsigned* numbers, unsigned* tile) {
    const std::size_t id = item.get_local_id(0), other = group_size - 1 - id;
    tile[id] = 1000 * numbers[id];
    sycl::group_barrier(item.get_group());
    const unsigned global = numbers[other], local = tile[other];
    sycl::group_barrier(item.get_group());
    numbers[id] = tile[id] = 0;
    return global + local;
  });
  CHECK(found == for_each_id([](unsigned id) { return 1001 * (115 - id); }));
}

TEST_CASE("A value that was read before a loop outlives a write in it",
          "[clause:device-core-language]") {
  const auto found = in_group([count = 3U](sycl::nd_item<1> item, unsigned* numbers, unsigned*) {
    unsigned& own = numbers[item.get_local_id(0)];
    const unsigned first = own;
    for (unsigned i = 0; i < count; ++i) own = numbers[item.get_global_id(0)] * 3 + i;
    return first;
  });
  CHECK(found == host_numbers());
}

TEST_CASE("A kernel with a barrier may jump into a loop", "[clause:device-core-language]") {
  const auto found = in_group([](sycl::nd_item<1> item, unsigned* numbers, unsigned*) {
    sycl::group_barrier(item.get_group());
    return enter_in_the_middle(numbers, item.get_local_id(0));
  });
  CHECK(found ==
        for_each_id([](unsigned id) { return enter_in_the_middle(host_numbers().data(), id); }));
}

TEST_CASE("A loop may have three entries", "[clause:device-core-language]") {
  sycl::queue queue;
  support::device_array<unsigned> memory{queue, 5 * group_size};
  const auto walk = [](unsigned* all, unsigned id) {
    all[5 * id + 4] = enter_twice(all + 5 * id, id);
  };
  queue.parallel_for(group_size, [=, all = memory.data()](sycl::id<1> id) { walk(all, id); });
  std::vector<unsigned> expected(5 * group_size);
  for (unsigned id = 0; id < group_size; ++id) walk(expected.data(), id);
  CHECK(memory.read() == expected);
}

TEST_CASE("A loop with a common count runs only in the work-items that reach it",
          "[clause:device-core-language]") {
  const auto* const known = host_numbers().data();
  CHECK(in_group([all = false](sycl::nd_item<1> item, unsigned* numbers, unsigned*) {
          return mix_if(all, item.get_local_id(0), numbers);
        }) == for_each_id([&](unsigned id) { return mix_if(false, id, known); }));
  CHECK(in_group([](sycl::nd_item<1> item, unsigned* numbers, unsigned*) {
          return mix_often(item.get_local_id(0), numbers);
        }) == for_each_id([&](unsigned id) { return mix_often(id, known); }));
}

TEST_CASE("Each work-item has its own array between barriers that may be skipped",
          "[clause:device-core-language]") {
  const auto found = in_group([meets = true](sycl::nd_item<1> item, unsigned* numbers, unsigned*) {
    if (meets) sycl::group_barrier(item.get_group());
    const unsigned id = item.get_global_id(0);
    unsigned own[4] = {id, id + 1, id + 2, id + 3};
    own[id % 4] += 50;
    return own[numbers[id] % 4];
  });
  CHECK(found == for_each_id([](unsigned id) { return id + id % 4 + 50; }));
}

TEST_CASE("Some sub-groups may call group functions while the others do not",
          "[clause:model-sub-group-layout]") {
  const auto right = in_group(
      [](sycl::nd_item<1> item, unsigned*, unsigned*) -> unsigned {
        const sycl::sub_group lanes = item.get_sub_group();
        const unsigned first = item.get_local_id(0) - lanes.get_local_linear_id();
        unsigned count = 0, leader = first;
        if (lanes.get_group_linear_id() % 2 != 0) {
          count = sycl::reduce_over_group(lanes, 1U, sycl::plus<>{});
          sycl::group_barrier(lanes);
          leader = sycl::group_broadcast(lanes, static_cast<unsigned>(item.get_local_id(0)));
        }
        return leader == first &&
               count == lanes.get_group_linear_id() % 2 * lanes.get_local_linear_range();
      },
      96);
  CHECK(right == std::vector(96, 1U));
}

TEST_CASE("Sub-groups of a required size may each call group functions of their own",
          "[clause:model-sub-group-layout]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  sycl::queue queue;
  const auto sizes = queue.get_device().get_info<sycl::info::device::sub_group_sizes>();
  if (std::ranges::count(sizes, lane_count) == 0) SKIP("the device has no sub-groups of that size");
  constexpr unsigned size = 4 * lane_count;
  support::device_array<unsigned> out{queue, size};
  queue.parallel_for(sycl::nd_range<1>{size, size}, part_and_meet{out.data()});

  std::vector<unsigned> expected(size);
  for (unsigned id = 0; id < size; ++id) {
    const unsigned index = id / lane_count, first = index * lane_count;
    expected[id] = id;
    if (index % 2 != 0) expected[id] = lane_count * first + lane_count * (lane_count - 1) / 2;
    if (index == 2) expected[id] = first + (id + 2) % lane_count;
  }
  const unsigned total = std::accumulate(expected.begin(), expected.end(), 0U);
  for (unsigned id = 0; id < size; ++id) expected[id] += id < lane_count ? total + id : total;
  CHECK(out.read() == expected);
}

TEST_CASE("A strided copy of 8-byte elements works in a group of one",
          "[clause:async-copy-stride]") {
  constexpr std::size_t size = 10, groups = 4;
  sycl::queue queue;
  support::device_array<std::uint64_t> memory{queue, groups * size, 9};
  support::device_array<int> right{queue, groups};
  queue.submit([&](sycl::handler& cgh) {
    const sycl::local_accessor<std::uint64_t> tile{size, cgh};
    cgh.parallel_for(sycl::nd_range<1>{groups, 1}, [=, memory = memory.data(),
                                                    right = right.data()](sycl::nd_item<1> item) {
      const std::size_t id = item.get_global_id(0);
      const auto local = tile.get_multi_ptr<sycl::access::decorated::yes>();
      const auto global =
          sycl::address_space_cast<sycl::access::address_space::global_space,
                                   sycl::access::decorated::yes>(memory + id * size);
      bool same = true;
      for (const std::size_t stride : {1, 2}) {
        for (std::size_t i = 0; i < size; ++i) tile[i] = i + 1, memory[id * size + i] = 0;
        item.wait_for(item.async_work_group_copy(global, local, size / stride, stride));
        for (std::size_t i = 0; i < size; ++i)
          same &= memory[id * size + i] == (i % stride == 0 ? i / stride + 1 : 0);
      }
      right[id] = same ? 1 : 0;
    });
  });
  CHECK(right.read() == std::vector(groups, 1));
}
