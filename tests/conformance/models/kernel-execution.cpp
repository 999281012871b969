#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <map>

namespace {

using counter = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>;

std::size_t largest_group(const sycl::queue& queue) {
  return queue.get_device().get_info<sycl::info::device::max_work_group_size>();
}

template <class Item>
concept leads_to_group = requires(Item item) { item.get_group(); } || requires(Item item) {
  item.get_sub_group();
} || requires(Item item) { item.barrier(); };

struct membership {
  std::size_t group, local, sub_group, place, size, later_size, largest;
};

/// What each work-item of two work-groups of `rows` by `columns` knows of its sub-group.
std::vector<membership> memberships(sycl::queue& queue, std::size_t rows, std::size_t columns) {
  support::device_array<membership> all(queue, 2 * rows * columns);
  queue.parallel_for(sycl::nd_range<2>({2 * rows, columns}, {rows, columns}),
                     [out = all.data()](sycl::nd_item<2> item) {
                       const sycl::sub_group team = item.get_sub_group();
                       const std::size_t size = team.get_local_linear_range();
                       sycl::group_barrier(item.get_group());
                       out[item.get_global_linear_id()] = {
                           item.get_group_linear_id(),
                           item.get_local_linear_id(),
                           team.get_group_linear_id(),
                           team.get_local_linear_id(),
                           size,
                           item.get_sub_group().get_local_linear_range(),
                           team.get_max_local_range()[0]};
                     });
  return all.read();
}

bool is_private(std::size_t* pointer) {
  return sycl::address_space_cast<sycl::access::address_space::private_space,
                                  sycl::access::decorated::no>(pointer) != nullptr;
}

class widest_barrier;

} // namespace

TEST_CASE("A basic kernel runs one independent work-item for each point",
          "[clause:model-work-items][clause:model-basic-kernel]") {
  sycl::queue queue;
  support::device_array<int> values(queue, 2 * 3 * 4);
  queue.parallel_for(sycl::range(2, 3, 4), [out = values.data()](sycl::item<3> item) {
    const sycl::id<3> point = item.get_id();
    const std::size_t place = (point[0] * 3 + point[1]) * 4 + point[2];
    if (item.get_range() != sycl::range(2, 3, 4)) return;
    if (point[2] % 2 == 0)
      out[place] += static_cast<int>(place);
    else
      for (std::size_t step = 0; step < place; ++step) ++out[place];
  });
  CHECK(values.read() == support::sequence(values.size()));
}

TEST_CASE("A launch with no work-items keeps its place between other commands",
          "[clause:model-empty-space]") {
  sycl::queue queue;
  auto buffer = support::buffer_of<int>({0});
  support::gate held;
  held.hold(queue, buffer, sycl::read_write_host_task);
  const auto launch = [&](sycl::range<2> space) {
    return queue.submit([&](sycl::handler& cgh) {
      const sycl::accessor calls(buffer, cgh);
      cgh.parallel_for(space, [=](sycl::id<2>) { calls[0] = 1; });
    });
  };
  const sycl::event empty = launch({2, 0});
  sycl::event later = support::run_on_host(queue, [] {}, {empty});
  CHECK(support::stays_pending(later));
  held.open();
  later.wait();
  launch({0, 2});
  CHECK(support::contents(buffer) == std::vector{0});
  launch({1, 1});
  CHECK(support::contents(buffer) == std::vector{1});
}

TEST_CASE("A basic kernel has no group and no local memory", "[clause:model-basic-kernel]") {
  STATIC_CHECK_FALSE(leads_to_group<sycl::item<1>>);
  STATIC_CHECK(leads_to_group<sycl::nd_item<1>>);
  sycl::queue queue;
  CHECK_ERRC(kernel_argument, queue.submit([](sycl::handler& cgh) {
    const sycl::local_accessor<int> local(1, cgh);
    cgh.parallel_for(sycl::range(1), [=](sycl::id<1> i) { local[i] = 0; });
  }));
}

TEST_CASE("Single tasks on several queues each run once", "[clause:model-single-task]") {
  sycl::queue first;
  sycl::queue second(first.get_context(), first.get_device());
  support::device_array<int> runs(first, 2);
  int* slot = runs.data();
  for (sycl::queue* queue : {&first, &second}) queue->single_task([own = slot++] { ++*own; });
  second.wait();
  CHECK(runs.read() == std::vector{1, 1});
}

TEST_CASE("Both forms of parallel_for take a reduction", "[clause:model-reductions]") {
  sycl::queue queue;
  support::device_array<int> sums(queue, 2);
  queue.parallel_for(sycl::range(64), sycl::reduction(sums.data(), sycl::plus<>()),
                     [](sycl::id<1>, auto& sum) { sum += 1; });
  queue.parallel_for(sycl::nd_range<1>(64, std::min<std::size_t>(largest_group(queue), 2)),
                     sycl::reduction(sums.data() + 1, sycl::plus<>()),
                     [](sycl::nd_item<1>, auto& sum) { sum += 2; });
  CHECK(sums.read() == std::vector{64, 128});
}

TEST_CASE("An ND-range is cut into equal work-groups, whose ids name each work-item once",
          "[clause:model-nd-range][clause:model-work-group-ids]") {
  sycl::queue queue;
  if (largest_group(queue) < 6) SKIP("the device has no work-group of six work-items");
  const sycl::range global(4, 9), local(2, 3);
  const sycl::id offset(10, 20);
  support::device_array<int> visits(queue, global.size());
  queue.submit([&](sycl::handler& cgh) {
    cgh.parallel_for(sycl::nd_range<2>(global, local, offset),
                     [=, out = visits.data()](sycl::nd_item<2> item) {
                       const sycl::id<2> group = item.get_group().get_group_id();
                       const sycl::id<2> within = item.get_local_id();
                       const sycl::id<2> point = group * sycl::id<2>(local) + within;
                       if (group[0] < 2 && group[1] < 3 && within[0] < 2 && within[1] < 3 &&
                           item.get_global_id() == point + offset && item.get_offset() == offset &&
                           item.get_local_range() == local && item.get_global_range() == global)
                         ++out[point[0] * global[1] + point[1]];
                     });
  });
  CHECK(visits.read() == std::vector(global.size(), 1));
}

TEST_CASE("Sub-groups divide a work-group, and keep a size within the kernel's largest",
          "[clause:model-sub-groups]") {
  sycl::queue queue;
  // Primes, on either side of a common size, so that every size but one leaves a remainder.
  for (const std::size_t columns : {31, 37}) {
    CAPTURE(columns);
    const auto all = memberships(queue, 1, std::min(largest_group(queue), columns));
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> members;
    for (const membership& one : all) ++members[{one.group, one.sub_group}];
    for (const membership& one : all) {
      CHECK(one.size == members[{one.group, one.sub_group}]);
      CHECK(one.later_size == one.size);
      CHECK(one.size <= one.largest);
      CHECK(one.largest == all.front().largest);
    }
  }
}

TEST_CASE("A sub-group is a run of local ids", "[clause:model-sub-group-layout]") {
  sycl::queue queue;
  if (largest_group(queue) < 128) SKIP("the device has no work-group of 128 work-items");
  for (const std::size_t columns : {64, 21}) {
    CAPTURE(columns);
    const auto all = memberships(queue, 2, columns);
    std::map<std::pair<std::size_t, std::size_t>, std::size_t> starts;
    CHECK(std::ranges::all_of(all, [&](const membership& one) {
      const std::size_t start = one.local - one.place;
      return starts.try_emplace({one.group, one.sub_group}, start).first->second == start &&
             (columns % one.largest != 0 || one.size == one.largest);
    }));
  }
}

TEST_CASE("A hierarchical kernel shares its outer variables and not its inner ones",
          "[clause:model-hierarchical][clause:model-hierarchical-memory]"
          "[clause:model-private-memory]") {
  static constexpr std::size_t groups = 3, size = 4;
  sycl::queue queue;
  if (largest_group(queue) < size) SKIP("the device has no work-group of four work-items");
  support::device_array<std::size_t> values(queue, groups * size), runs(queue, groups),
      firsts(queue, groups);
  queue.submit([&](sycl::handler& cgh) {
    cgh.parallel_for_work_group(
        sycl::range(groups), sycl::range(size),
        [out = values.data(), runs = runs.data(), firsts = firsts.data()](sycl::group<1> group) {
          std::size_t shared[size];
          const std::size_t id = group.get_group_id(0);
          ++runs[id];
          group.parallel_for_work_item([&](sycl::h_item<1> item) {
            std::size_t own = 0;
            if (is_private(&own)) own += item.get_global_id(0) * runs[id];
            shared[size - 1 - item.get_local_id(0)] = own;
          });
          group.parallel_for_work_item([&](sycl::h_item<1> item) {
            out[item.get_global_id(0) ^ (size - 1)] = shared[item.get_local_id(0)];
          });
          firsts[id] = out[id * size] + out[id * size + 1];
        });
  });
  CHECK(values.read() == support::sequence<std::size_t>(groups * size));
  CHECK(runs.read() == std::vector<std::size_t>(groups, 1));
  CHECK(firsts.read() == std::vector<std::size_t>{0 + 1, 4 + 5, 8 + 9});
  queue.submit([&](sycl::handler& cgh) {
    cgh.parallel_for_work_group(sycl::range(groups), [runs = runs.data()](sycl::group<1> group) {
      ++runs[group.get_group_id(0)];
    });
  });
  CHECK(runs.read() == std::vector<std::size_t>(groups, 2));
  const auto takes = []<int Dimensions>(const sycl::range<Dimensions>& extent) {
    return requires(sycl::group<2> group, void (*body)(sycl::h_item<2>)) {
      group.parallel_for_work_item(extent, body);
    };
  };
  CHECK(takes(sycl::range(1, 1)));
  CHECK_FALSE(takes(sycl::range(1, 1, 1)));
}

TEST_CASE("Far more work-items than a device can hold all finish a lock-free loop",
          "[clause:progress-work-item]") {
  constexpr int count = 100'000;
  sycl::queue queue;
  if (std::ranges::count(
          queue.get_device().get_info<sycl::info::device::atomic_memory_scope_capabilities>(),
          sycl::memory_scope::device) == 0)
    SKIP("the device has no atomic operations of device scope");
  support::device_array<int> total(queue, 1);
  queue.parallel_for(count, [object = total.data()](sycl::id<1>) {
    const counter shared(*object);
    int seen = shared.load();
    while (!shared.compare_exchange_strong(seen, seen + 1)) {
    }
  });
  CHECK(total.read().front() == count);

  // In work-groups too, whose members meet all together, in sub-groups, or not at all.
  const std::size_t size = std::min<std::size_t>(40, largest_group(queue)), groups = 96;
  support::device_array<int> finished(queue, groups * size);
  queue.parallel_for(sycl::nd_range<1>(groups * size, size),
                     [finished = finished.data()](sycl::nd_item<1> item) {
                       const counter own(finished[item.get_global_id(0)]);
                       ++own;
                       if (item.get_group(0) % 3 == 0) sycl::group_barrier(item.get_group());
                       if (item.get_group(0) % 3 == 1) sycl::group_barrier(item.get_sub_group());
                       ++own;
                     });
  CHECK(finished.read() == std::vector(groups * size, 2));
}

TEST_CASE("The largest work-group passes its barriers, however unequal the work before them",
          "[clause:progress-barrier]") {
  sycl::queue queue;
  const auto id = sycl::get_kernel_id<widest_barrier>();
  const auto bundle = sycl::get_kernel_bundle<sycl::bundle_state::executable>(
      queue.get_context(), {queue.get_device()}, {id});
  const std::size_t size =
      std::min(bundle.get_kernel(id).get_info<sycl::info::kernel_device_specific::work_group_size>(
                   queue.get_device()),
               queue.get_device().get_info<sycl::info::device::max_work_item_sizes<1>>()[0]);
  support::device_array<int> arrivals(queue, 2), seen(queue, 2 * size);
  queue.parallel_for<widest_barrier>(
      sycl::nd_range<1>(2 * size, size),
      [arrivals = arrivals.data(), seen = seen.data()](sycl::nd_item<1> item) {
        const sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::work_group>
            arrived(arrivals[item.get_group(0)]);
        for (std::size_t step = item.get_local_id(0) % 16; step > 0; --step) arrived += 0;
        ++arrived;
        sycl::group_barrier(item.get_group());
        const int present = arrived;
        seen[item.get_global_id(0)] =
            std::min(present, sycl::group_broadcast(item.get_group(), present));
        sycl::group_barrier(item.get_group());
      });
  CHECK(seen.read() == std::vector(2 * size, static_cast<int>(size)));
}

TEST_CASE("One wait drives a chain of commands through queues that nobody flushes",
          "[clause:progress-host-delegates]") {
  std::array<sycl::queue, 3> queues;
  auto buffer = support::buffer_of<int>({0});
  const auto add_on_each = [&] {
    sycl::event last;
    for (sycl::queue& queue : queues) last = support::add(queue, buffer, 1);
    return last;
  };
  const auto is_complete = [](const sycl::event& event) {
    return event.get_info<sycl::info::event::command_execution_status>() ==
           sycl::info::event_command_status::complete;
  };
  sycl::event last = add_on_each();
  last.wait();
  CHECK(is_complete(last));
  last = add_on_each();
  queues.back().wait();
  CHECK(is_complete(last));
  add_on_each();
  CHECK(support::contents(buffer) == std::vector{9});
}
