// Work-items that share a vector. A kernel has one entry for whole vectors and one for any launch,
// so each runs with sizes that are multiples of 16 and with sizes that are not.

#include "pages.hpp"
#include "support/lean_assertions.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdint>

namespace {

/// Counts the work-items of a work-group that are not in the sub-group where they belong.
template <unsigned Size>
[[gnu::noinline]] int misplaced_work_items(sycl::queue& queue) {
  constexpr unsigned rows = 3, columns = 25, count = rows * columns;
  std::array<unsigned, count> seen{};
  queue
      .parallel_for(sycl::nd_range<2>{{rows, columns}, {rows, columns}},
                    [to = seen.data()](sycl::nd_item<2> item) [[sycl::reqd_sub_group_size(Size)]] {
                      const sycl::sub_group own = item.get_sub_group();
                      to[item.get_local_linear_id()] = own.get_group_linear_id() << 16 |
                                                       own.get_local_linear_id() << 8 |
                                                       own.get_local_linear_range();
                    })
      .wait();
  int wrong = 0;
  for (unsigned i = 0; i < count; ++i)
    wrong += seen[i] != (i / Size << 16 | i % Size << 8 | std::min(Size, count - i / Size * Size));
  return wrong;
}

/// Has two ways out of its loop, and two ways through it.
void count_collatz_steps(unsigned number, unsigned& result) {
  if (number % 5 == 0) return;
  unsigned steps = 0;
  for (; number != 1; ++steps) {
    if (number > 200) {
      result = 1000 * number + steps;
      return;
    }
    if (number % 2 == 0)
      number /= 2;
    else
      result += number = 3 * number + 1;
  }
  result += steps;
}

struct triple {
  int x, y, z;
};

template <class T>
using relaxed = sycl::atomic_ref<T, sycl::memory_order::relaxed, sycl::memory_scope::device>;

} // namespace

TEST_CASE("Sub-groups of each size are runs of linear ids", "[clause:native-cpu-sub-groups]") {
  sycl::queue queue;
  CHECK(misplaced_work_items<1>(queue) == 0);
  CHECK(misplaced_work_items<2>(queue) == 0);
  CHECK(misplaced_work_items<4>(queue) == 0);
  CHECK(misplaced_work_items<8>(queue) == 0);
  CHECK(misplaced_work_items<16>(queue) == 0);
  CHECK(misplaced_work_items<32>(queue) == 0);
  CHECK(misplaced_work_items<64>(queue) == 0);
}

TEST_CASE("Neighbours branch, leave a loop and return as each would alone",
          "[clause:native-cpu-divergence]") {
  constexpr unsigned count = 71;
  std::array<unsigned, count> results{}, expected{};
  sycl::queue{}
      .parallel_for(count, [to = results.data()](std::size_t i) { count_collatz_steps(i, to[i]); })
      .wait();
  for (unsigned i = 0; i < count; ++i) count_collatz_steps(i, expected[i]);
  CHECK(results == expected);
}

TEST_CASE("Idle lanes touch nothing beyond the end of an array", "[clause:native-cpu-idle-lanes]") {
  sycl::queue queue;
  for (std::size_t round = 0; round < 40; ++round) {
    // Either there are no more work-items, or the others fail the condition.
    const std::size_t count = round / 2 + 1, launched = round % 2 == 0 ? count : 32;
    const std::array<support::guarded_pages, 6> pages;
    auto* const bytes = pages[0].last<std::uint8_t>(count);
    auto* const words = pages[1].last<std::uint32_t>(count);
    auto* const longs = pages[2].last<std::uint64_t>(count);
    auto* const triples = pages[3].last<triple>(count);
    auto* const table = pages[4].last<int>(count);
    auto* const places = pages[5].begin<std::size_t>();
    for (std::size_t i = 0; i < launched; ++i) places[i] = i < count ? count - 1 - i : i;
    queue
        .parallel_for(launched,
                      [=](std::size_t i) {
                        const std::size_t place = places[i];
                        if (place >= count) return;
                        bytes[i] += 1;
                        words[i] += 2;
                        longs[i] += 3;
                        triples[i] = {triples[i].y + 4, triples[i].z, triples[i].x};
                        table[place] += 5;
                        if (bytes[i] == 0) table[count] += 1; // One address, and no lane.
                      })
        .wait();
    std::size_t right = 0;
    for (std::size_t i = 0; i < count; ++i)
      right +=
          bytes[i] == 1 && words[i] == 2 && longs[i] == 3 && triples[i].x == 4 && table[i] == 5;
    CHECK(right == count);
  }
}

TEST_CASE("A division that a work-item does not reach does not trap",
          "[clause:native-cpu-idle-lanes]") {
  constexpr std::size_t count = 21;
  std::array<std::int64_t, count> divisors{}, results{}, expected{};
  const auto divide = [](std::int64_t divisor, int zero) -> std::int64_t {
    if (divisor == 0 || divisor == -1) return 0;
    if (divisor > 100) return 100 / zero;
    return INT64_MIN / divisor + INT_MIN % static_cast<int>(divisor);
  };
  for (std::size_t i = 0; i < count; ++i) {
    divisors[i] = std::array{0, 7, -1, -3, 0}[i % 5];
    expected[i] = divide(divisors[i], 1);
  }
  sycl::queue{}
      .parallel_for(count, [=, by = divisors.data(), to = results.data(),
                            zero = static_cast<int>(divisors[0])](
                               std::size_t i) { to[i] = divide(by[i], zero); })
      .wait();
  CHECK(results == expected);
}

TEST_CASE("Work-items keep their values across barriers, which those that returned do not hold up",
          "[clause:native-cpu-barriers]") {
  sycl::queue queue;
  // All stay; part of a vector returns; whole vectors return.
  for (const auto& [size, staying] : {std::pair{32U, 32U}, {32U, 13U}, {27U, 27U}, {27U, 5U}}) {
    std::array<unsigned, 32> values{}, expected{};
    for (unsigned i = 0; i < size; ++i) expected[i] = values[i] = i * i;
    queue
        .parallel_for(sycl::nd_range<1>{size, size},
                      [data = values.data(), staying](sycl::nd_item<1> item) {
                        const std::size_t i = item.get_local_id(0);
                        if (i >= staying) return;
                        const unsigned own = data[i];
                        data[i] = own + 1;
                        sycl::group_barrier(item.get_group());
                        const unsigned opposite = data[staying - 1 - i];
                        sycl::group_barrier(item.get_group());
                        data[i] = 1000 * own + opposite;
                      })
        .wait();
    for (unsigned i = 0; i < staying; ++i)
      expected[i] = 1000 * i * i + (staying - 1 - i) * (staying - 1 - i) + 1;
    CHECK(values == expected);
  }
}

TEST_CASE("The atomic updates of one vector happen one after another",
          "[clause:native-cpu-atomics]") {
  constexpr unsigned count = 29;
  struct {
    unsigned sum = 0, largest = 0, last = 0;
    float real = 0x1p24F; // Adding 1 changes nothing, but adding several at once would.
    std::array<unsigned, count> sums{}, predecessors{};
  } seen;
  sycl::queue{}
      .parallel_for(count,
                    [to = &seen](std::size_t i) {
                      if (i % 3 == 1) return;
                      const auto own = static_cast<unsigned>(i) + 1;
                      to->sums[i] = relaxed<unsigned>{to->sum}.fetch_add(own);
                      to->predecessors[i] = relaxed<unsigned>{to->last}.exchange(own);
                      relaxed<unsigned>{to->largest}.fetch_max(own);
                      relaxed<float>{to->real}.fetch_add(1.0F);
                    })
      .wait();
  CHECK(seen.largest == 28);
  CHECK(seen.real == 0x1p24F);

  // From the first value of each object, the values returned lead through all 19 updates.
  unsigned sum = 0, last = 0, additions = 0, exchanges = 0;
  for (unsigned step = 0; step < count * count; ++step) {
    const unsigned i = step % count;
    if (i % 3 == 1) continue;
    if (seen.sums[i] == sum) sum += i + 1, ++additions;
    if (seen.predecessors[i] == last) last = i + 1, ++exchanges;
  }
  CHECK(additions == 19);
  CHECK(sum == seen.sum);
  CHECK(exchanges == 19);
  CHECK(last == seen.last);
}
