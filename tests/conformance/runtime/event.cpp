// Events: waiting, status and profiling.

#include "support/aspects.hpp"
#include "support/blocking.hpp"
#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/lists.hpp"

#include <memory>
#include <stdexcept>

using namespace support;
using std::vector;
using sycl::property::queue::enable_profiling;
using sycl::property::queue::in_order;
namespace info = sycl::info;
namespace profiling = sycl::info::event_profiling;

namespace {

sycl::event increment(sycl::queue& queue, int* number) {
  return queue.single_task([=] { ++*number; });
}

struct times {
  std::uint64_t submit, start, end;
};

times times_of(const sycl::event& event) {
  return {event.get_profiling_info<profiling::command_submit>(),
          event.get_profiling_info<profiling::command_start>(),
          event.get_profiling_info<profiling::command_end>()};
}

template <typename Descriptor>
concept gives_timestamp = requires(const sycl::event& event) {
  { event.get_profiling_info<Descriptor>() } -> std::same_as<std::uint64_t>;
};

template <typename Descriptor>
concept is_measured =
    requires(const sycl::event& event) { event.get_profiling_info<Descriptor>(); };

info::event_command_status status_of(const sycl::event& event) {
  return event.get_info<info::event::command_execution_status>();
}

/// Less than `let_others_run` takes, by enough for two clocks to differ.
constexpr std::uint64_t pause_in_nanoseconds = 15'000'000;

} // namespace

TEST_CASE("a default event is already complete", "[clause:event-default]") {
  sycl::event event;
  CHECK(is_complete(event));
  CHECK(event.get_wait_list().empty());
  CHECK(event.get_backend() == sycl::device().get_backend());
  CHECK_NOTHROW(event.wait_and_throw());
}

TEST_CASE("an event has its queue's back end", "[clause:event-backend]") {
  sycl::queue queue;
  device_array<int> number(queue, 1);
  CHECK(increment(queue, number.data()).get_backend() == queue.get_backend());
  CHECK(run_on_host(queue, [] {}).get_backend() == queue.get_backend());
}

TEST_CASE("waiting for an event waits for its dependencies",
          "[clause:event-wait][clause:event-status-submitted][clause:event-status-complete]") {
  sycl::queue queue;
  device_array<int> data(queue, 1, 8);
  int copy = 0;
  gate held;
  const sycl::event first = held.hold(queue);
  sycl::event second = queue.copy(data.data(), &copy, 1, first);
  CHECK(stays_pending(first));
  CHECK(status_of(second) == info::event_command_status::submitted);
  CHECK(blocks_until_open(held, [&] { second.wait(); }));
  CHECK(is_complete(first));
  CHECK(is_complete(second));
  CHECK(copy == 8);

  gate again;
  sycl::event third = run_on_host(queue, [] {}, {again.hold(queue)});
  CHECK(blocks_until_open(again, [&] { third.wait_and_throw(); }));
}

TEST_CASE("a complete status stands for a wait", "[clause:event-status-complete]") {
  sycl::queue queue;
  device_array<int> data(queue, 1, 8);
  int copy = 0;
  sycl::event copied = queue.copy(data.data(), &copy, 1);
  // Nothing obliges a command to begin before something waits for it.
  if (completes(copied)) CHECK(copy == 8);
  copied.wait();
  CHECK(is_complete(copied));
}

TEST_CASE("a dependency is complete after a wait, however slow its destructors",
          "[clause:event-wait][clause:event-status-complete]") {
  sycl::queue queue;
  gate held;
  const auto linger = [](std::nullptr_t) { let_others_run(); };
  const sycl::event first = run_on_host(
      queue, [wait = held.waiter(), kept = std::shared_ptr<void>(nullptr, linger)] { wait(); });
  sycl::event second = run_on_host(queue, [] {}, {first});
  held.open();
  second.wait();
  CHECK(is_complete(first));
}

TEST_CASE("a kernel that has begun is running", "[clause:event-status-running]") {
  sycl::queue queue;
  const sycl::device device = queue.get_device();
  SKIP_UNLESS_ASPECT(device, usm_atomic_shared_allocations);
  constexpr auto system = sycl::memory_scope::system;
  if (!contains(device.get_info<info::device::atomic_memory_scope_capabilities>(), system))
    SKIP("the device has no atomic operations of system scope");
  enum stage : int { waiting, begun, released };
  int* const word = sycl::malloc_shared<int>(1, queue);
  *word = waiting;
  sycl::event event = queue.single_task([=] {
    const sycl::atomic_ref<int, sycl::memory_order::relaxed, system> now(*word);
    now.fetch_max(begun);
    while (now.load() != released) {
    }
  });
  const std::atomic_ref now(*word);
  // Nothing obliges a command to begin before something waits for it.
  const bool has_begun = eventually([&] { return now.load() == begun; });
  if (has_begun)
    CHECK(eventually([&] { return status_of(event) == info::event_command_status::running; }));
  now.store(released);
  event.wait();
  sycl::free(word, queue);
  if (!has_begun) SKIP("the kernel did not begin by itself");
}

TEST_CASE("a host task that has begun is running", "[clause:event-status-host-task]") {
  sycl::queue queue;
  std::atomic<bool> has_begun = false;
  gate held;
  sycl::event event = run_on_host(queue, [&has_begun, wait = held.waiter()] {
    has_begun = true;
    wait();
  });
  CHECK(eventually([&] { return has_begun.load(); }));
  CHECK(status_of(event) == info::event_command_status::running);
  held.open();
  event.wait();
}

TEST_CASE("the static waits cover the whole list", "[clause:event-wait-all]") {
  const error_log log;
  sycl::queue queue(log.handler());
  gate second;
  for (std::size_t place = 0; place < 3; ++place) {
    gate held;
    vector<sycl::event> quiet(3);
    quiet[place] = held.hold(queue);
    CHECK(blocks_until_open(held, [&] { sycl::event::wait(quiet); }));
  }

  const vector failing{sycl::event(), run_on_host(queue, [] { throw std::runtime_error("late"); },
                                                  {second.hold(queue)})};
  CHECK(blocks_until_open(second, [&] { sycl::event::wait_and_throw(failing); }));
  CHECK(log.messages() == vector<std::string>{"late"});
}

TEST_CASE("the wait list has the direct dependencies", "[clause:event-wait-list]") {
  sycl::queue queue;
  sycl::buffer<int> buffer = buffer_of({0});
  gate held;
  const sycl::event root = held.hold(queue);
  const sycl::event named = run_on_host(queue, [] {}, {root});
  const sycl::event writer = held.hold(queue, buffer, sycl::read_write_host_task);
  sycl::event last = queue.submit([&](sycl::handler& cgh) {
    cgh.depends_on({sycl::event(), named});
    const sycl::accessor unused(buffer, cgh, sycl::read_only_host_task);
    cgh.host_task([] {});
  });
  const vector<sycl::event> list = last.get_wait_list();
  CHECK(contains_all(list, {named, writer}));
  CHECK_FALSE(contains(list, root));
  CHECK(sycl::event().get_wait_list().empty());
  held.open();
  queue.wait();
}

TEST_CASE("wait lists keep in-order and complete events", "[clause:event-wait-list-contents]") {
  sycl::queue ordered{in_order()}, other;
  gate held;
  const sycl::event first = held.hold(ordered);
  CHECK(run_on_host(ordered, [] {}).get_wait_list() == vector{first});
  sycl::event dependent = run_on_host(other, [] {}, {first});
  held.open();
  dependent.wait();
  ordered.wait();
  CHECK(dependent.get_wait_list() == vector{first});
}

TEST_CASE("only profiling descriptors give times", "[clause:event-profiling-descriptors]") {
  STATIC_CHECK(gives_timestamp<profiling::command_submit>);
  STATIC_CHECK(gives_timestamp<profiling::command_start>);
  STATIC_CHECK(gives_timestamp<profiling::command_end>);
  STATIC_CHECK_FALSE(is_measured<info::event::command_execution_status>);
}

TEST_CASE("times need a profiling queue", "[clause:event-profiling-disabled]") {
  sycl::queue queue;
  device_array<int> number(queue, 1);
  for (const sycl::event& event : {sycl::event(), increment(queue, number.data())}) {
    CHECK_ERRC(invalid, event.get_profiling_info<profiling::command_submit>());
    CHECK_ERRC(invalid, event.get_profiling_info<profiling::command_start>());
    CHECK_ERRC(invalid, event.get_profiling_info<profiling::command_end>());
  }
  if (queue.get_device().has(sycl::aspect::queue_profiling)) {
    queue.wait();
    sycl::queue profiled(queue.get_context(), queue.get_device(), enable_profiling());
    CHECK_NOTHROW(times_of(increment(profiled, number.data())));
  }
}

TEST_CASE("the time of submission is taken as submit ends", "[clause:event-profiling-submit]") {
  SKIP_UNLESS_ASPECT(sycl::device(), queue_profiling);
  sycl::queue queue{enable_profiling()}, other{enable_profiling()};
  device_array<int> first(other, 1), second(queue, 1), third(other, 1);
  const sycl::event before = other.fill(first.data(), 1, 1);
  gate held;
  const sycl::event dependency = held.hold(queue);
  const sycl::event slow = queue.submit([&](sycl::handler& cgh) {
    cgh.depends_on(dependency);
    cgh.fill(second.data(), 2, 1);
    let_others_run();
  });
  let_others_run();
  const sycl::event after = other.fill(third.data(), 3, 1);
  held.open();
  CHECK(times_of(before).submit + pause_in_nanoseconds <= times_of(slow).submit);
  CHECK(times_of(slow).submit <= times_of(after).submit);
}

TEST_CASE("each kind of command is submitted, begun and ended", "[clause:event-profiling-order]") {
  SKIP_UNLESS_ASPECT(sycl::device(), queue_profiling);
  sycl::queue queue({enable_profiling(), in_order()});
  device_array<int> number(queue, 1);
  int copy = 0;
  gate held;
  held.hold(queue);
  const vector events{queue.fill(number.data(), 1, 1), increment(queue, number.data()),
                      queue.copy(number.data(), &copy, 1), run_on_host(queue, [] {})};
  let_others_run();
  held.open();
  for (const sycl::event& event : events) {
    const times measured = times_of(event);
    CHECK(measured.submit + pause_in_nanoseconds <= measured.start);
    CHECK(measured.start <= measured.end);
  }
}

TEST_CASE("the commands of two queues share a clock", "[clause:event-profiling-timebase]") {
  SKIP_UNLESS_ASPECT(sycl::device(), queue_profiling);
  sycl::queue queue({enable_profiling(), in_order()}), other{enable_profiling()};
  device_array<int> number(queue, 1);
  const sycl::event first = queue.fill(number.data(), 1, 1);
  const sycl::event second = increment(queue, number.data());
  queue.wait();
  CHECK(times_of(first).end <= times_of(second).start);
  let_others_run();
  CHECK(times_of(second).end + pause_in_nanoseconds <=
        times_of(increment(other, number.data())).start);
}

TEST_CASE("the start and the end are waited for", "[clause:event-profiling-blocks]") {
  SKIP_UNLESS_ASPECT(sycl::device(), queue_profiling);
  sycl::queue queue({enable_profiling(), in_order()});
  device_array<int> number(queue, 1);
  gate first, second;
  first.hold(queue);
  const sycl::event begun = increment(queue, number.data());
  CHECK(blocks_until_open(first, [&] { begun.get_profiling_info<profiling::command_start>(); }));
  CHECK(status_of(begun) != info::event_command_status::submitted);
  second.hold(queue);
  const sycl::event ended = increment(queue, number.data());
  CHECK(blocks_until_open(second, [&] { ended.get_profiling_info<profiling::command_end>(); }));
  CHECK(is_complete(ended));

  gate third;
  third.hold(queue);
  const sycl::event task = run_on_host(queue, [] {});
  std::uint64_t start = 0;
  CHECK(blocks_until_open(third,
                          [&] { start = task.get_profiling_info<profiling::command_start>(); }));
  queue.wait();
  CHECK(start == times_of(task).start);
}

TEST_CASE("early times are known early", "[clause:event-profiling-early]") {
  SKIP_UNLESS_ASPECT(sycl::device(), queue_profiling);
  sycl::queue queue({enable_profiling(), in_order()});
  device_array<int> number(queue, 1);
  gate before, held;
  before.hold(queue);
  const sycl::event running = held.hold(queue);
  const sycl::event waiting = increment(queue, number.data());
  std::uint64_t started = 0, submitted = 0;
  std::atomic<bool> has_answers = false;
  std::jthread asker([&] {
    started = running.get_profiling_info<profiling::command_start>();
    submitted = waiting.get_profiling_info<profiling::command_submit>();
    has_answers = true;
  });
  let_others_run(); // So that the question comes before the task begins.
  before.open();
  CHECK(eventually([&] { return has_answers.load(); }));
  let_others_run();
  held.open();
  asker.join();
  CHECK(times_of(waiting).submit == submitted);
  CHECK(times_of(running).start == started);
  CHECK(times_of(running).end - started >= pause_in_nanoseconds);
}
