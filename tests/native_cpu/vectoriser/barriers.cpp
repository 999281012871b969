// Values that live across barriers, in loops and in branches.

#include "compare.hpp"

#include <utility>

namespace vectoriser {
namespace {

struct member {
  u32 id, size, group, seed;
};

/// What a work-item offers to its work-group at a meeting, whose tag is the same for all.
constexpr u32 offer(u32 id, u32 tag) { return mix(id + 1000 * tag); }

/// Checks `function(member, meet)`. In a kernel, `meet(tag)` passes two barriers and fetches
/// another work-item's offer between them. On the host it works that out.
template <class Function>
void check_meetings(Function function) {
  constexpr u32 groups = 3;
  for (u32 round = 0; round < 90; ++round) {
    const u32 size = std::array{1U, 5U, 8U, 16U, 17U, 31U, 48U, 64U, 100U}[round % 9],
              seed = mix(round);
    std::vector<u64> found(groups * size), expected(groups * size);
    const auto submit = [&](sycl::handler& cgh) {
      const sycl::local_accessor<u32> offers{size, cgh};
      cgh.parallel_for(
          sycl::nd_range<1>{found.size(), size}, [=, to = found.data()](sycl::nd_item<1> item) {
            const auto id = static_cast<u32>(item.get_local_id(0));
            const auto meet = [&](u32 tag) __attribute__((always_inline)) {
              offers[id] = offer(id, tag);
              sycl::group_barrier(item.get_group());
              const u32 other = offers[size - 1 - id];
              sycl::group_barrier(item.get_group());
              return other;
            };
            to[item.get_global_id(0)] =
                function(member{id, size, static_cast<u32>(item.get_group(0)), seed}, meet);
          });
    };
    the_queue().submit(submit).wait();
    for (u32 i = 0; i < expected.size(); ++i)
      expected[i] = function(member{i % size, size, i / size, seed},
                             [&](u32 tag) { return offer(size - 1 - i % size, tag); });
    CAPTURE(size, seed);
    REQUIRE(found == expected);
  }
}

} // namespace

TEST_CASE("Values of each kind live across a barrier") {
  check_meetings([](member self, auto meet) {
    const u32 first = meet(1);
    const bool flag = first % 3 == 0;
    const auto small = static_cast<u8>(first / 7);
    const double real = first * 0.5;
    u32 array[6]{};
    array[first % 6] = self.id;
    const u32* const pointer = array + (flag ? 1 : first % 5);
    const u32 second = meet(2);
    array[second % 6] += second;
    const u32 third = meet(3);
    return (flag ? small : third) + static_cast<u64>(real) + *pointer;
  });
}

TEST_CASE("Shared and private values are carried round nested loops with barriers") {
  check_meetings([](member self, auto meet) {
    u32 a = self.seed, b = self.group, previous = 0;
    u64 own = self.id;
    for (u32 outer = 0; outer < self.seed % 4 + self.group; ++outer) {
      for (u32 step = self.size; step > outer; step /= 2) {
        own = own * 3 + meet(a) + previous;
        previous = step;
        a = std::exchange(b, a + b);
        if (a % 7 == 0) break;
      }
      if (b % 3 == 0) continue;
      own ^= meet(outer) + a;
    }
    return own + a + previous;
  });
}

TEST_CASE("Work-items part between barriers and meet again") {
  check_meetings([](member self, auto meet) {
    u64 own = 0;
    for (u32 round = 0; round <= self.seed % 5; ++round) {
      u32 steps = 0;
      for (u32 rest = mix(self.id + round); rest % 4 != 0 && steps < 9; rest = mix(rest)) ++steps;
      const u32 by_vector = self.id / 8 % 2 == 0 ? self.seed / (round + 1) : round;
      own = own * 5 + meet(round) + steps + by_vector;
    }
    return own;
  });
}

TEST_CASE("A barrier's condition is the same for all, though the compiler cannot tell") {
  check_meetings([](member self, auto meet) {
    const u32 common = meet(0) - offer(self.size - 1 - self.id, 0) + self.seed + self.group;
    u64 own = self.id;
    u32 count = 0;
    for (; count < common % 6; ++count)
      own = (common >> count) % 2 == 0 ? own * 3 + meet(count) : own ^ meet(count + 9) / 3;
    return own + meet(count);
  });
}

TEST_CASE("Many barriers, each under a condition of its own") {
  check_meetings([](member self, auto meet) {
    u64 own = self.id;
    u32 taken = 0;
    const auto maybe_meet = [&](u32 bit) __attribute__((always_inline)) {
      if (((self.seed + self.group) >> bit) % 2 == 0) own = own * (bit + 3) + meet(++taken);
    };
    [&]<u32... Bit>(std::integer_sequence<u32, Bit...>) {
      for (u32 round = 0; round <= self.seed % 2; ++round) (maybe_meet(Bit), ...);
    }(std::make_integer_sequence<u32, 16>{});
    return own + taken;
  });
}

} // namespace vectoriser
