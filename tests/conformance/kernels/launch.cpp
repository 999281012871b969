#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

using support::device_array;
using sycl::nd_range;
using sycl::range;

namespace {

class named_task;

/// Counts the visits to each point of a range.
template <int Dimensions = 3>
struct count_visits {
  int* visits;
  void operator()(sycl::item<Dimensions> item) const { ++visits[item.get_linear_id()]; }
};

/// The same for an ND-range.
struct count_nd_visits {
  int* visits;
  void operator()(sycl::nd_item<3> item) const { ++visits[item.get_global_linear_id()]; }
};

struct increment {
  int* count;
  void operator()() const { ++*count; }
};

/// One for each of `size` points, and zero for as many guard elements after them.
std::vector<int> each_once(std::size_t size, std::size_t guard) {
  std::vector<int> visits(size, 1);
  visits.resize(size + guard);
  return visits;
}

struct doubled_index {
  doubled_index(sycl::item<1> item) : value(2 * item.get_id(0)) {}
  std::size_t value;
};

struct local_index {
  local_index(sycl::nd_item<1> item) : value(item.get_local_id(0)) {}
  std::size_t value;
};

template <class Item>
concept has_group = requires(Item item) { item.get_group(); };

/// Two work-items that start at {10, 20}: the id, offset, range and linear id of each.
std::vector<std::array<std::size_t, 5>> items_at_offset() {
  sycl::queue queue;
  device_array<std::array<std::size_t, 5>> seen(queue, 3);
  queue.submit([&](sycl::handler& cgh) {
    cgh.parallel_for(range{1, 2}, sycl::id{10, 20}, [out = seen.data()](sycl::item<2> item) {
      out[item[1] % 20] = {item[0], item[1], item.get_offset()[1], item.get_range(1),
                           item.get_linear_id()};
    });
  });
  return seen.read();
}

template <class... Arguments>
concept launches =
    requires(sycl::handler& cgh, Arguments... arguments) { cgh.parallel_for(arguments...); };

} // namespace

TEST_CASE("A single task runs once, with or without a name",
          "[clause:single-task-once][clause:kernel-name-optional]") {
  sycl::queue queue{sycl::property::queue::in_order{}};
  device_array<int> count(queue, 1);
  queue.single_task([runs = count.data()] { *runs += 1; });
  queue.single_task<named_task>([runs = count.data()] { *runs += 10; });
  CHECK(count.read()[0] == 11);
}

TEST_CASE("A kernel is a lambda or an object of a named class, in each form of launch",
          "[clause:launch-function-object][clause:kernel-name-optional]") {
  sycl::queue queue{sycl::property::queue::in_order{}};
  device_array<int> count(queue, 1);
  int* const runs = count.data();
  queue.submit([&](sycl::handler& cgh) {
    STATIC_CHECK(std::is_void_v<decltype(cgh.single_task(increment{}))>);
    STATIC_CHECK(std::is_void_v<decltype(cgh.parallel_for(range{1}, count_visits<1>{}))>);
    cgh.single_task(increment{runs});
  });
  queue.submit([&](sycl::handler& cgh) {
    cgh.parallel_for<class named_range>(range{1}, [=](int) { *runs += 10; });
  });
  queue.submit([&](sycl::handler& cgh) {
    cgh.parallel_for<class named_nd_range>(nd_range<1>{1, 1},
                                           [=](sycl::nd_item<1>) { *runs += 100; });
  });
  queue.submit([&](sycl::handler& cgh) {
    cgh.parallel_for_work_group<class named_groups>(range{1},
                                                    [=](sycl::group<1>) { *runs += 1000; });
  });
  CHECK(count.read()[0] == 1111);
}

TEST_CASE("Each form of launch passes a kernel_handler to a function that takes one",
          "[clause:kernel-handler-parameter]") {
  using sycl::handler, sycl::kernel_handler;
  sycl::queue queue{sycl::property::queue::in_order{}};
  device_array<int> runs(queue, 4);
  int* const out = runs.data();
  queue.submit([&](handler& cgh) { cgh.single_task([=](kernel_handler) { ++out[0]; }); });
  queue.submit([&](handler& cgh) {
    cgh.parallel_for(range{1}, [=](sycl::item<1>, kernel_handler) { ++out[1]; });
  });
  queue.submit([&](handler& cgh) {
    cgh.parallel_for(nd_range<1>{1, 1}, [=](sycl::nd_item<1>, kernel_handler) { ++out[2]; });
  });
  queue.submit([&](handler& cgh) {
    cgh.parallel_for_work_group(range{1}, [=](sycl::group<1>, kernel_handler) { ++out[3]; });
  });
  queue.submit([&](handler& cgh) {
    cgh.parallel_for_work_group(range{1}, range{2},
                                [=](sycl::group<1>, kernel_handler) { ++out[3]; });
  });
  CHECK(runs.read() == std::vector{1, 1, 1, 2});
}

TEST_CASE("A kernel_handler may follow an offset's item or a reducer",
          "[clause:kernel-handler-parameter]") {
  sycl::queue queue{sycl::property::queue::in_order{}};
  device_array<int> runs(queue, 2);
  int* const out = runs.data();
  queue.submit([&](sycl::handler& cgh) {
    cgh.parallel_for(range{1}, sycl::id{5}, [=](sycl::item<1>, sycl::kernel_handler) { ++out[0]; });
  });
  queue.submit([&](sycl::handler& cgh) {
    cgh.parallel_for(range{3}, sycl::reduction(out + 1, sycl::plus<>{}),
                     [](sycl::item<1>, auto& sum, sycl::kernel_handler) { ++sum; });
  });
  CHECK(runs.read() == std::vector{1, 3});
}

TEST_CASE("A kernel without work-groups has no local memory and no barrier",
          "[clause:kernel-without-groups]") {
  sycl::queue queue;
  CHECK_ERRC(kernel_argument, queue.submit([](sycl::handler& cgh) {
    const sycl::local_accessor<int> tile{1, cgh};
    cgh.single_task([=] { tile[0] = 1; });
  }));
  CHECK_ERRC(kernel_argument, queue.submit([](sycl::handler& cgh) {
    const sycl::local_accessor<int> tile{1, cgh};
    cgh.parallel_for(range{1}, [=](sycl::id<1> i) { tile[i] = 1; });
  }));
  STATIC_CHECK((!has_group<sycl::item<1>> && !sycl::is_group_v<sycl::item<1>>));
}

TEST_CASE("A range kernel runs once for each point and for no other",
          "[clause:parallel-for-each-point]") {
  const range<3> sizes = GENERATE(range{1, 1, 1}, range{1, 1, 10'007}, range{3, 37, 5},
                                  range{1031, 1, 1}, range{2, 257, 1});
  sycl::queue queue;
  device_array<int> visits(queue, sizes.size() + 2000);
  queue.parallel_for(sizes, count_visits<>{visits.data()});
  CHECK(visits.read() == each_once(sizes.size(), 2000));
}

TEST_CASE("A number or a braced list stands for a range", "[clause:parallel-for-shorthand]") {
  sycl::queue queue{sycl::property::queue::in_order{}};
  device_array<int> visits(queue, 9);
  int* const out = visits.data();
  queue.submit([&](sycl::handler& cgh) { cgh.parallel_for(2, count_visits<1>{out}); });
  queue.submit([&](sycl::handler& cgh) { cgh.parallel_for({3}, count_visits<1>{out}); });
  queue.submit([&](sycl::handler& cgh) { cgh.parallel_for({2, 3}, count_visits<2>{out}); });
  queue.submit([&](sycl::handler& cgh) { cgh.parallel_for({2, 2, 2}, count_visits<3>{out}); });
  CHECK(visits.read() == std::vector{4, 4, 3, 2, 2, 2, 1, 1, 0});
}

TEST_CASE("A range kernel takes an item or anything that an item converts to",
          "[clause:parallel-for-argument]") {
  sycl::queue queue{sycl::property::queue::in_order{}};
  device_array<std::size_t> sums(queue, 3);
  std::size_t* const out = sums.data();
  queue.parallel_for(range{3}, [=](int i) { out[i] += i; });
  queue.parallel_for(range{3}, [=](doubled_index i) { out[i.value / 2] += 5 * i.value; });
  queue.parallel_for(range{3}, [=](auto item) {
    if (std::is_same_v<decltype(item), sycl::item<1, true>> ||
        std::is_same_v<decltype(item), sycl::item<1, false>>)
      out[item] += 100;
  });
  CHECK(sums.read() == std::vector<std::size_t>{100, 111, 122});
}

TEST_CASE("An offset moves the ids of a range kernel",
          "[clause:parallel-for-offset][clause:item-offset]") {
  auto seen = items_at_offset();
  for (auto& record : seen) record.back() = 0;
  CHECK(seen == decltype(seen){{10, 20, 20, 2}, {10, 21, 20, 2}, {}});
}

TEST_CASE("An offset does not move an item's linear id", "[clause:item-linear-id-offset]") {
  const auto seen = items_at_offset();
  CHECK(seen[0].back() == 0);
  CHECK(seen[1].back() == 1);
}

TEST_CASE("A launch with an offset takes no reduction",
          "[clause:parallel-for-offset-no-reductions]") {
  using sum = decltype(sycl::reduction(std::declval<int*>(), sycl::plus<>{}));
  const auto count = [](sycl::item<1>, auto&... reducers) { (++reducers, ...); };
  STATIC_CHECK(launches<range<1>, sum, decltype(count)>);
  STATIC_CHECK(launches<range<1>, sycl::id<1>, decltype(count)>);
  STATIC_CHECK_FALSE(launches<range<1>, sycl::id<1>, sum, decltype(count)>);
}

TEST_CASE("An ND-range kernel runs once for each point", "[clause:nd-range-each-point]") {
  const nd_range<3> space =
      GENERATE(nd_range<3>{{1, 1, 1}, {1, 1, 1}}, nd_range<3>{{6, 35, 22}, {3, 5, 2}},
               nd_range<3>{{1, 301, 3}, {1, 1, 3}});
  const std::size_t size = space.get_global_range().size();
  sycl::queue queue;
  device_array<int> visits(queue, size + 100);
  queue.parallel_for(space, count_nd_visits{visits.data()});
  CHECK(visits.read() == each_once(size, 100));
}

TEST_CASE("An ND-range kernel takes anything that an nd_item converts to",
          "[clause:nd-range-argument]") {
  sycl::queue queue{sycl::property::queue::in_order{}};
  device_array<std::size_t> sums(queue, 2);
  std::size_t* const out = sums.data();
  queue.parallel_for(nd_range<1>{2, 2}, [=](local_index i) { out[i.value] += 1 + i.value; });
  queue.parallel_for(nd_range<1>{2, 1}, [=](auto item) {
    if (std::is_same_v<decltype(item), sycl::nd_item<1>>) out[item.get_global_id(0)] += 10;
  });
  CHECK(sums.read() == std::vector<std::size_t>{11, 12});
}

TEST_CASE("An offset moves the global ids of an ND-range kernel alone",
          "[clause:nd-range-offset]") {
  sycl::queue queue;
  using record = std::array<std::size_t, 4>;
  device_array<record> seen(queue, 4);
  queue.parallel_for(nd_range<1>{4, 2, 7}, [out = seen.data()](sycl::nd_item<1> item) {
    out[item.get_global_linear_id()] = {item.get_global_id(0), item.get_group(0),
                                        item.get_local_id(0), item.get_offset()[0]};
  });
  CHECK(seen.read() ==
        std::vector<record>{{7, 0, 0, 7}, {8, 0, 1, 7}, {9, 1, 0, 7}, {10, 1, 1, 7}});
}

TEST_CASE("A kernel over no points runs nothing and still orders its dependents",
          "[clause:kernel-empty-range]") {
  const int form = GENERATE(0, 1, 2);
  sycl::queue queue;
  device_array<int> visits(queue, 16);
  support::gate gate;
  const sycl::event held = gate.hold(queue);
  const sycl::event empty = queue.submit([&](sycl::handler& cgh) {
    const count_nd_visits kernel{visits.data()};
    cgh.depends_on(held);
    if (form == 0) cgh.parallel_for(range{4, 0, 2}, count_visits<>{visits.data()});
    if (form == 1) cgh.parallel_for(nd_range<3>{{4, 0, 2}, {1, 1, 1}}, kernel);
    if (form == 2) cgh.parallel_for(nd_range<3>{{4, 0, 2}, {3, 0, 1}}, kernel);
  });
  CHECK(support::stays_pending(empty));
  gate.open();
  CHECK(visits.read() == each_once(0, 16));
  CHECK(support::is_complete(empty));
}

TEST_CASE("Work-groups must tile the global range", "[clause:nd-range-indivisible]") {
  const range<3> local = GENERATE(range{2, 2, 2}, range{1, 4, 1}, range{1, 1, 4}, range{1, 0, 1});
  sycl::queue queue;
  device_array<int> visits(queue, 60);
  CHECK_ERRC(nd_range,
             queue.parallel_for(nd_range<3>{{5, 6, 2}, local}, count_nd_visits{visits.data()}));
  CHECK(visits.read() == each_once(0, 60));
}

TEST_CASE("A launch may reach the device's limits, and is refused past them",
          "[clause:nd-range-too-large]") {
  sycl::queue queue;
  const std::size_t most = queue.get_device().get_info<sycl::info::device::max_work_group_size>();
  const count_nd_visits kernel{nullptr};
  for (const range<3> local : {range<3>{1, 1, most + 1}, range<3>{1, 2, most}})
    CHECK_ERRC(nd_range, queue.parallel_for(nd_range<3>{local, local}, kernel));
  const range<3> widest = queue.get_device().get_info<sycl::info::device::max_work_item_sizes<3>>();
  for (int d = 0; d < 3; ++d) {
    range<3> local{1, 1, 1};
    local[d] = widest[d] + 1;
    CHECK_ERRC(nd_range, queue.parallel_for(nd_range<3>{local, local}, kernel));
  }
  CHECK_ERRC(nd_range, queue.parallel_for(range<3>{SIZE_MAX / 2, 2, 2}, count_visits<>{nullptr}));

  const range<3> full{1, 1, std::min(most, widest[2])};
  device_array<int> visits(queue, full.size());
  queue.parallel_for(nd_range<3>{full, full}, count_nd_visits{visits.data()});
  CHECK(visits.read() == each_once(full.size(), 0));
}
