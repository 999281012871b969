// Functions that are not inlined.

#include "support/captured_output.hpp"
#include "support/device_data.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <vector>

namespace {

struct record {
  int values[6];
  float scale;
};

constexpr int primes[] = {2, 3, 5, 7};
constexpr short weights[] = {10, 20};

[[gnu::noinline]] record doubled(record copy, int at, bool negate) {
  copy.values[at] *= negate ? -2 : 2;
  copy.scale = sycl::fabs(copy.scale);
  return copy;
}

[[gnu::noinline]] int* larger(int* a, int* b) { return *a > *b ? a : b; }

[[gnu::noinline]] const int* prime(unsigned index) { return &primes[index % 4]; }

[[gnu::noinline]] int from_tile(const sycl::local_accessor<int>& tile, std::size_t index) {
  return tile[index];
}

[[gnu::noinline]] int from_neighbour(const sycl::local_accessor<int>& tile) {
  const auto item = sycl::ext::oneapi::this_work_item::get_nd_item<1>();
  return from_tile(tile, (item.get_local_id(0) + 1) % 4) + static_cast<int>(item.get_global_id(0));
}

[[gnu::noinline]] int sum_of_group(sycl::group<1> group, int x) {
  return sycl::reduce_over_group(group, x, sycl::plus<>{});
}

[[gnu::noinline]] void say(const char* format, int number) {
  sycl::ext::oneapi::experimental::printf(format, number);
}

template <int Depth>
unsigned tree(unsigned x) {
  if constexpr (Depth == 0)
    return x * 5 + (x >> 7) + 1;
  else
    return tree<Depth - 1>(tree<Depth - 1>(x) ^ Depth);
}

} // namespace

TEST_CASE("A function that is not inlined takes and gives objects by value",
          "[clause:device-calls]") {
  sycl::queue queue;
  const record given{{1, 2, 3, 4, 5, 6}, -1.5F};
  CHECK(support::on_device(queue, [given, at = 2] {
          const record changed = doubled(given, at, true);
          return changed.values[at] * 100 + given.values[at] + static_cast<int>(2 * changed.scale);
        }) == -594);
}

TEST_CASE("A function that is not inlined takes and gives pointers into any memory",
          "[clause:device-calls]") {
  sycl::queue queue;
  support::device_array<int> global{queue, {5, 0, 0}};
  queue.submit([&](sycl::handler& cgh) {
    const sycl::local_accessor<int> local{1, cgh};
    cgh.parallel_for(sycl::nd_range<1>{1, 1}, [=, global = global.data()](sycl::nd_item<1>) {
      int own = 7;
      local[0] = 9;
      *larger(&own, global) += 10;
      *larger(&local[0], global) += 100;
      global[1] = own + local[0];
      global[2] = static_cast<int>(prime(global[0]) - primes) + weights[global[0] % 2];
    });
  });
  CHECK(global.read() == std::vector{5, 126, 21});
}

TEST_CASE("A function that is not inlined has the work-item's local memory, ids and groups",
          "[clause:device-calls]") {
  sycl::queue queue;
  support::device_array<int> out{queue, 8};
  queue.submit([&](sycl::handler& cgh) {
    const sycl::local_accessor<int> tile{4, cgh};
    cgh.parallel_for(sycl::nd_range<1>{8, 4}, [=, out = out.data()](sycl::nd_item<1> item) {
      tile[item.get_local_id(0)] = 10 * static_cast<int>(item.get_local_id(0));
      const int count = sum_of_group(item.get_group(), 100);
      out[item.get_global_id(0)] = count + from_neighbour(tile);
    });
  });
  CHECK(out.read() == std::vector{410, 421, 432, 403, 414, 425, 436, 407});
}

TEST_CASE("A noinline function may pass a literal on to printf", "[clause:device-calls]") {
  sycl::queue queue;
  const support::captured_output output;
  queue.single_task([] { say("<%d>\n", 4); }).wait();
  std::fflush(stdout);
  CHECK(output.text() == "<4>\n");
}

TEST_CASE("A tree of 65,536 calls gives the host's result", "[clause:device-calls]") {
  sycl::queue queue;
  CHECK(support::on_device(queue, [x = 3U] { return tree<16>(x); }) == tree<16>(3));
}
