#include "support/device_compiler.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>
#include <vector>

using support::device_array;
using sycl::h_item;
using sycl::range;

namespace {

template <class... Arguments>
void for_each_group(sycl::queue& queue, const Arguments&... arguments) {
  queue.submit([&](sycl::handler& cgh) { cgh.parallel_for_work_group(arguments...); });
}

struct counter {
  int value = 100;
};

/// The local range of a launch with the given work-group size or none, and the physical one that
/// an iteration sees.
template <class... Size>
std::vector<std::size_t> sizes_seen(const Size&... size) {
  sycl::queue queue;
  device_array<std::size_t> seen(queue, 2);
  for_each_group(queue, range{1}, size..., [out = seen.data()](sycl::group<1> g) {
    out[0] = g.get_local_range(0);
    g.parallel_for_work_item(range{1},
                             [&](h_item<1> i) { out[1] = i.get_physical_local_range(0); });
  });
  return seen.read();
}

/// Whether the four shorthands for one item of an `h_item` agree with it.
bool agree(int d, sycl::item<2, false> item, sycl::id<2> point, std::size_t place, range<2> extent,
           std::size_t size) {
  return item.get_id() == point && item.get_id(d) == place && item.get_range() == extent &&
         item.get_range(d) == size;
}

} // namespace

TEST_CASE("The function of a hierarchical kernel runs once for each work-group",
          "[clause:hierarchical-group-once]") {
  sycl::queue queue{sycl::property::queue::in_order{}};
  device_array<int> visits(queue, 7);
  const auto count = [out = visits.data()](sycl::group<2> g) { ++out[g.get_group_linear_id()]; };
  for_each_group(queue, range{2, 3}, range{4, 2}, count);
  for_each_group(queue, range{2, 2}, count);
  for_each_group(queue, range{1}, [out = visits.data()](auto g) {
    if (std::is_same_v<decltype(g), sycl::group<1>>) out[0] += 10;
  });
  CHECK(visits.read() == std::vector{12, 2, 2, 2, 1, 1, 0});
}

TEST_CASE("A work-group has the size that was given, or one that the runtime chose",
          "[clause:hierarchical-runtime-size]") {
  CHECK(sizes_seen(range{6}) == std::vector<std::size_t>{6, 6});
  const std::vector chosen = sizes_seen();
  CHECK(chosen[0] >= 1);
  CHECK(chosen[1] == chosen[0]);
}

TEST_CASE("A hierarchical kernel with no given size gets the one that it requires",
          "[clause:hierarchical-required-size]") {
  CHECK(sizes_seen()[0] == 1);
  SKIP_WITHOUT_DEVICE_COMPILER();
  sycl::queue queue;
  device_array<std::size_t> size(queue, 2);
  for_each_group(queue, range{1, 1},
                 [out = size.data()](sycl::group<2> g) [[sycl::reqd_work_group_size(2, 3)]] {
                   out[0] = g.get_local_range(0);
                   out[1] = g.get_local_range(1);
                 });
  CHECK(size.read() == std::vector<std::size_t>{2, 3});
}

TEST_CASE("Work-item loops share the group's variables and do not overlap",
          "[clause:hierarchical-work-items][clause:hierarchical-shared-variables]") {
  sycl::queue queue;
  device_array<int> values(queue, support::sequence(8));
  for_each_group(queue, range{2}, range{4}, [data = values.data()](sycl::group<1> g) {
    int tile[4];
    g.parallel_for_work_item(
        [&](h_item<1> i) { tile[i.get_local_id(0)] = data[i.get_global_id()]; });
    const int sum = tile[0] + tile[1] + tile[2] + tile[3];
    g.parallel_for_work_item(
        [&](h_item<1> i) { data[i.get_global_id()] = 100 * sum + tile[3 - i.get_local_id(0)]; });
  });
  CHECK(values.read() == std::vector{603, 602, 601, 600, 2207, 2206, 2205, 2204});
}

TEST_CASE("A logical range wraps around the physical work-items",
          "[clause:h-item-logical-range][clause:h-item-ids]") {
  sycl::queue queue;
  using record = std::array<std::size_t, 9>;
  device_array<record> seen(queue, 2 * 5);
  for_each_group(queue, range{1, 2}, range{3, 2}, [out = seen.data()](sycl::group<2> g) {
    g.parallel_for_work_item(range{1, 5}, [&](h_item<2> i) {
      out[g[1] * 5 + i.get_logical_local().get_linear_id()] = {
          i.get_logical_local_id(1),  i.get_local_id()[1],           i.get_local_range(1),
          i.get_physical_local_id(1), i.get_physical_local_range(0), i.get_physical_local()[1],
          i.get_global_id(1),         i.get_global_range(1),         i.get_global().get_range(0)};
    });
  });
  std::vector<record> expected;
  for (std::size_t group = 0; group < 2; ++group)
    for (std::size_t x = 0; x < 5; ++x)
      expected.push_back({x, x, 5, x % 2, 3, x % 2, 2 * group + x % 2, 4, 3});
  CHECK(seen.read() == expected);
}

TEST_CASE("A logical range may differ between work-groups and between loops",
          "[clause:h-item-logical-range]") {
  sycl::queue queue;
  device_array<int> visits(queue, 12);
  for_each_group(queue, range{3}, [out = visits.data()](sycl::group<1> g) {
    g.parallel_for_work_item(range{g[0] + 1},
                             [&](h_item<1> i) { ++out[4 * g[0] + i.get_local_id(0)]; });
    g.parallel_for_work_item(range{1}, [&](h_item<1>) { out[4 * g[0]] += 10; });
  });
  CHECK(visits.read() == std::vector{11, 0, 0, 0, 11, 1, 0, 0, 11, 1, 1, 0});
}

TEST_CASE("The shorthands of an h_item agree with its items",
          "[clause:h-item-shorthands][clause:h-item-ids]") {
  sycl::queue queue;
  device_array<int> right(queue, 2 * 5);
  for_each_group(queue, range{1, 2}, range{1, 2}, [out = right.data()](sycl::group<2> g) {
    g.parallel_for_work_item(range{1, 5}, [&](h_item<2> i) {
      for (const int d : {0, 1})
        out[g[1] * 5 + i.get_logical_local()[1]] +=
            agree(d, i.get_global(), i.get_global_id(), i.get_global_id(d), i.get_global_range(),
                  i.get_global_range(d)) &&
            agree(d, i.get_local(), i.get_local_id(), i.get_local_id(d), i.get_local_range(),
                  i.get_local_range(d)) &&
            agree(d, i.get_logical_local(), i.get_logical_local_id(), i.get_logical_local_id(d),
                  i.get_logical_local_range(), i.get_logical_local_range(d)) &&
            agree(d, i.get_physical_local(), i.get_physical_local_id(), i.get_physical_local_id(d),
                  i.get_physical_local_range(), i.get_physical_local_range(d)) &&
            i.get_local() == i.get_logical_local();
    });
    g.parallel_for_work_item([&](h_item<2> i) {
      if (i.get_logical_local() != i.get_physical_local()) out[g[1] * 5 + i.get_local_id(1)] = 0;
    });
  });
  CHECK(right.read() == std::vector(10, 2));
  STATIC_CHECK(
      std::is_same_v<decltype(std::declval<h_item<2>>().get_global()), sycl::item<2, false>>);
}

TEST_CASE("Outside its work-item loops, a group gives a local id", "[clause:group-local-queries]") {
  sycl::queue queue;
  device_array<std::size_t> seen(queue, 2, 99);
  for_each_group(queue, range{1}, range{3}, [out = seen.data()](sycl::group<1> g) {
    out[0] = g.get_local_id(0);
    g.parallel_for_work_item([](h_item<1>) {});
    out[1] = g.get_local_linear_id();
  });
  CHECK(std::ranges::max(seen.read()) < 3);
}

TEST_CASE("Private memory belongs to a physical work-item and lasts across loops",
          "[clause:private-memory]") {
  sycl::queue queue;
  device_array<int> values(queue, 8);
  for_each_group(queue, range{2, 1}, range{2, 2}, [out = values.data()](sycl::group<2> g) {
    sycl::private_memory<int, 2> own{g};
    g.parallel_for_work_item([&](h_item<2> i) { own(i) = 100; });
    g.parallel_for_work_item(range{3, 2}, [&](h_item<2> i) {
      own(i) += static_cast<int>(10 * g[0] + i.get_logical_local().get_linear_id());
    });
    g.parallel_for_work_item([&](h_item<2> i) { out[i.get_global().get_linear_id()] = own(i); });
  });
  CHECK(values.read() == std::vector{104, 106, 102, 103, 124, 126, 112, 113});
  STATIC_CHECK(std::is_same_v<sycl::private_memory<int>, sycl::private_memory<int, 1>>);
  STATIC_CHECK(std::is_same_v<std::invoke_result_t<sycl::private_memory<int>&, h_item<1>>, int&>);
}

TEST_CASE("Private memory is constructed for each work-item",
          "[clause:private-memory-constructs]") {
  sycl::queue queue;
  device_array<int> values(queue, 6);
  for_each_group(queue, range{2}, range{3}, [out = values.data()](sycl::group<1> g) {
    sycl::private_memory<counter> own{g};
    g.parallel_for_work_item([&](h_item<1> i) { out[i.get_global_id()] = own(i).value; });
  });
  CHECK(values.read() == std::vector(6, 100));
}

TEST_CASE("A hierarchical kernel past the limits is refused", "[clause:hierarchical-too-large]") {
  sycl::queue queue;
  const std::size_t most = queue.get_device().get_info<sycl::info::device::max_work_group_size>();
  const auto nothing = [](sycl::group<1>) {};
  CHECK_ERRC(nd_range, for_each_group(queue, range{1}, range{most + 1}, nothing));
  CHECK_ERRC(nd_range, for_each_group(queue, range{1}, range{1025}, nothing));
  CHECK_ERRC(nd_range, for_each_group(queue, range{SIZE_MAX / 2 + 1}, range{2}, nothing));
  CHECK_NOTHROW(for_each_group(queue, range{1}, range{std::min<std::size_t>(most, 1024)}, nothing));
  CHECK_NOTHROW(for_each_group(queue, range{0}, range{1025}, nothing));
  queue.wait();
}
