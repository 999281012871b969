// The small extensions of platform, device and queue.

#include "support/checking.hpp"
#include "support/child.hpp"
#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"
#include "support/lists.hpp"

#include <algorithm>
#include <cstdlib>

using namespace support;
using std::vector;

namespace {

/// Submits a barrier through the queue or through a handler. `events` is nothing or a vector.
template <typename... Events>
sycl::event barrier(sycl::queue& queue, bool shortcut, const Events&... events) {
  if (shortcut) return queue.ext_oneapi_submit_barrier(events...);
  return queue.submit([&](sycl::handler& cgh) { cgh.ext_oneapi_barrier(events...); });
}

template <int Dimensions>
constexpr bool has_limit =
    requires { typename sycl::khr::info::device::max_work_group_range<Dimensions>; };

} // namespace

TEST_CASE("a platform gives its default context",
          "[clause:khr-default-context-macro][clause:khr-default-context]") {
  STATIC_CHECK(SYCL_KHR_DEFAULT_CONTEXT == 1);
  const sycl::platform platform;
  const sycl::context context = platform.khr_get_default_context();
  CHECK(context == sycl::queue().get_context());
  CHECK(context == platform.khr_get_default_context());
  CHECK(same_elements(context.get_devices(), platform.get_devices()));
}
// tag::khr-empty[]
TEST_CASE("the query of emptiness has its macro", "[clause:khr-queue-empty-macro]") {
  STATIC_CHECK(SYCL_KHR_QUEUE_EMPTY_QUERY == 1);
}

TEST_CASE("a queue is not empty while any command is pending", "[clause:khr-queue-empty-pending]") {
  sycl::queue queue;
  gate held;
  held.hold(queue);
  run_on_host(queue, [] {});
  let_others_run(); // The latest command may now be complete, but the first is not.
  CHECK_FALSE(queue.khr_empty());
  held.open();
  queue.wait();
}
// end::khr-empty[]
TEST_CASE("an empty queue has delivered its results", "[clause:khr-queue-empty-complete]") {
  for (sycl::queue queue : {sycl::queue(), sycl::queue(sycl::property::queue::in_order())}) {
    CHECK(queue.khr_empty());
    const device_array<int> data(queue, 1, 6);
    int copy = 0;
    queue.copy(data.data(), &copy, 1);
#ifdef SYCL_KHR_QUEUE_FLUSH
    queue.khr_flush();
#else
    queue.wait();
#endif
    REQUIRE(eventually([&] { return queue.khr_empty(); }));
    CHECK(copy == 6);
  }
}

TEST_CASE("flushed commands run with nobody waiting",
          "[clause:khr-queue-flush-macro][clause:khr-queue-flush-progress]"
          "[clause:khr-queue-flush-does-not-wait]") {
  STATIC_CHECK(SYCL_KHR_QUEUE_FLUSH == 1);
  sycl::queue queue;
  sycl::buffer<int> data = buffer_of({0});
  std::atomic<bool> finished = false;
  gate held;
  held.hold(queue, data, sycl::read_only_host_task);
  run_on_host(queue, [&] { finished = true; }, {add(queue, data, 1)});
  std::as_const(queue).khr_flush();
  CHECK_FALSE(finished);
  held.open();
  CHECK(eventually([&] { return finished.load(); }));
  queue.wait();
}

TEST_CASE("a device runs as many work-groups as it reports",
          "[clause:khr-max-work-groups-macro][clause:khr-max-work-group-range]"
          "[clause:khr-max-work-group-range-size]") {
  namespace ask = sycl::khr::info::device;
  STATIC_CHECK(SYCL_KHR_MAX_WORK_GROUP_QUERIES == 1);
  STATIC_CHECK((!has_limit<0> && has_limit<3> && !has_limit<4>));
  sycl::queue queue;
  const sycl::device device = queue.get_device();
  const sycl::range<1> line = device.get_info<ask::max_work_group_range<1>>();
  const sycl::range<2> plane = device.get_info<ask::max_work_group_range<2>>();
  const sycl::range<3> box = device.get_info<ask::max_work_group_range<>>();
  const std::size_t total = device.get_info<ask::max_work_group_range_size>();
  CHECK(std::min({line[0], plane[0], plane[1], box[0], box[1], box[2], total}) >= 1);
  const auto real = [](std::size_t limit) { return static_cast<double>(limit); };
  CHECK(real(total) <= std::max({real(line[0]), real(plane[0]) * real(plane[1]),
                                 real(box[0]) * real(box[1]) * real(box[2])}));

  // Some devices stop at 65535 in two dimensions: go past that wherever the device allows it.
  for (int dimension = 0; dimension < 3; ++dimension) {
    sycl::range<3> groups(1, 1, 1);
    groups[dimension] = std::min({box[dimension], total, std::size_t{70'000}});
    device_array<std::size_t> seen(queue, 1);
    queue.parallel_for(sycl::nd_range<3>(groups, {1, 1, 1}),
                       [=, out = seen.data()](sycl::nd_item<3> item) {
                         if (item.get_group_linear_id() == groups.size() - 1)
                           *out = item.get_group(dimension) + 1;
                       });
    CHECK(seen.read() == vector{groups[dimension]});
  }

  // Few devices have limits whose product fits in a size_t, but the checking one can be given some.
  if (is_checked && std::getenv("REFSYCL_CHECK_MAX_GROUPS") == nullptr)
    CHECK(
        run_child("a device runs as many work-groups as it reports", {"REFSYCL_CHECK_MAX_GROUPS=5"})
            .succeeded());
}

TEST_CASE("one work-group too many is refused", "[clause:khr-max-work-groups-refused]") {
  sycl::queue queue;
  const std::size_t limit =
      queue.get_device().get_info<sycl::khr::info::device::max_work_group_range<1>>()[0];
  if (limit == SIZE_MAX) SKIP("the device has no limit");
  CHECK_ERRC(nd_range,
             queue.parallel_for(sycl::nd_range<1>{limit + 1, 1}, [](sycl::nd_item<1>) {}));
}

TEST_CASE("a barrier separates earlier commands from later ones",
          "[clause:enqueue-barrier-macro][clause:enqueue-barrier-all]"
          "[clause:enqueue-barrier-later-commands]") {
  STATIC_CHECK(SYCL_EXT_ONEAPI_ENQUEUE_BARRIER == 1);
  for (const bool shortcut : {false, true}) {
    sycl::queue queue;
    device_array<int> data(queue, 2);
    gate held;
    queue.fill(data.data(), 1, 2, held.hold(queue));
    run_on_host(queue, [] {});
    const vector waiting{barrier(queue, shortcut), queue.fill(data.data(), 2, 1),
                         run_on_host(queue, [] {})};
    for (const sycl::event& event : waiting) CHECK(stays_pending(event));
    held.open();
    CHECK(data.read() == vector{2, 1});

    // A later barrier covers all that came since, whichever barriers lie between.
    gate since;
    since.hold(queue);
    barrier(queue, shortcut, vector<sycl::event>());
    CHECK(stays_pending(barrier(queue, shortcut)));
    since.open();
    queue.wait();
  }
}

TEST_CASE("a barrier with a list holds later commands until that list is complete",
          "[clause:enqueue-barrier-events][clause:enqueue-barrier-later-commands]") {
  for (const bool shortcut : {false, true}) {
    sycl::queue queue, other{sycl::context(), sycl::device()};
    gate listed;
    const sycl::event first = barrier(queue, shortcut, vector{listed.hold(other)});
    barrier(queue, shortcut, vector<sycl::event>());
    const sycl::event later = run_on_host(queue, [] {});
    CHECK(stays_pending(first));
    CHECK(stays_pending(later));
    listed.open();
    CHECK(completes(later));
    queue.wait();
  }
}

TEST_CASE("a barrier with a list waits for nothing else", "[clause:enqueue-barrier-events]") {
  // The later commands are fills, as an implementation may run one host task at a time.
  for (const bool shortcut : {false, true}) {
    sycl::queue queue;
    device_array<int> data(queue, 1);
    gate unlisted;
    unlisted.hold(queue);
    barrier(queue, shortcut, vector{queue.fill(data.data(), 1, 1)});
    barrier(queue, shortcut, vector<sycl::event>());
    CHECK(completes(queue.fill(data.data(), 2, 1)));
    unlisted.open();
    queue.wait();
  }
}

TEST_CASE("a barrier is a command", "[clause:enqueue-barrier-is-command]") {
  using command = void (*)(sycl::handler&);
  const command bare = [](sycl::handler& cgh) { cgh.ext_oneapi_barrier(); };
  const command listed = [](sycl::handler& cgh) { cgh.ext_oneapi_barrier(vector<sycl::event>()); };
  const command task = [](sycl::handler& cgh) { cgh.host_task([] {}); };
  sycl::queue queue;
  for (const command one : {bare, listed}) {
    CHECK_NOTHROW(queue.submit(one));
    for (const command other : {bare, listed, task}) {
      CHECK_ERRC(invalid, queue.submit([&](sycl::handler& cgh) { one(cgh), other(cgh); }));
      CHECK_ERRC(invalid, queue.submit([&](sycl::handler& cgh) { other(cgh), one(cgh); }));
    }
  }
}
