// Queues and their events.

#include "support/aspects.hpp"
#include "support/blocking.hpp"
#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/lists.hpp"

#include <mutex>

using namespace support;
using std::vector;
using sycl::property::queue::enable_profiling;
using sycl::property::queue::in_order;
namespace info = sycl::info;

namespace {

sycl::event append_digit(sycl::queue& queue, int* number, int digit) {
  return queue.single_task([=] { *number = *number * 10 + digit; });
}

struct times {
  std::uint64_t submit, start, end;
};

times times_of(const sycl::event& event) {
  return {event.get_profiling_info<info::event_profiling::command_submit>(),
          event.get_profiling_info<info::event_profiling::command_start>(),
          event.get_profiling_info<info::event_profiling::command_end>()};
}

/// Submits each shortcut once, on an element of its own. `after` is nothing, an event or a vector.
template <typename... After>
vector<sycl::event> submit_shortcuts(sycl::queue& queue, int* data, const After&... after) {
  static constexpr int four = 4, five = 5;
  struct store {
    int* element;
    int value;
    void operator()() const { *element = value; }
    void operator()(sycl::item<1>) const { *element = value; }
  };
  struct store_in_group {
    int* element;
    void operator()(sycl::nd_item<1>) const { *element = 3; }
  };
  return {queue.single_task(after..., [=] { store{data, 1}(); }),
          queue.parallel_for(sycl::range<1>(1), after..., store{data + 1, 2}),
          queue.parallel_for(sycl::nd_range<1>(1, 1), after..., store_in_group{data + 2}),
          queue.memcpy(data + 3, &four, sizeof(int), after...),
          queue.copy(&five, data + 4, 1, after...),
          queue.memset(data + 5, 0, sizeof(int), after...),
          queue.fill(data + 6, 7, 1, after...),
          queue.prefetch(data + 7, sizeof(int), after...),
          queue.mem_advise(data + 7, sizeof(int), 0, after...)};
}

const vector after_shortcuts{1, 2, 3, 4, 5, 0, 7, -1};

} // namespace

TEST_CASE("a queue has the device and context that it was given",
          "[clause:queue-device][clause:queue-context][clause:queue-info]") {
  const sycl::device device;
  const sycl::context context(device);
  const sycl::async_handler handler = error_log().handler();
  const auto& selector = sycl::default_selector_v;
  for (const sycl::queue& queue :
       {sycl::queue(), sycl::queue(handler), sycl::queue(device), sycl::queue(device, handler),
        sycl::queue(selector), sycl::queue(selector, handler)}) {
    CHECK(queue.get_device() == device);
    CHECK(queue.get_backend() == device.get_backend());
    CHECK(queue.get_info<info::queue::device>() == device);
  }
  for (const sycl::queue& queue :
       {sycl::queue(context, device), sycl::queue(context, device, handler),
        sycl::queue(context, selector), sycl::queue(context, selector, handler)}) {
    CHECK(queue.get_context() == context);
    CHECK(queue.get_info<info::queue::context>() == context);
  }
}

TEST_CASE("submit returns while the command's dependency is held",
          "[clause:queue-submit-never-blocks]") {
  for (sycl::queue queue : {sycl::queue(), sycl::queue(in_order())}) {
    sycl::buffer<int> buffer = buffer_of({30});
    gate held;
    held.hold(queue, buffer, sycl::read_write_host_task);
    CHECK_FALSE(is_complete(add(queue, buffer, 3)));
    held.open();
    CHECK(contents(buffer) == vector{33});
  }
}

TEST_CASE("threads submit under a lock that host tasks need, while others wait",
          "[clause:queue-submit-while-others-wait][clause:queue-in-order]") {
  constexpr int thread_count = 3, rounds = 100, tasks = 3;
  sycl::queue queue{in_order()};
  device_array<int> kernel_runs(queue, 1);
  std::mutex lock;
  int task_runs = 0;
  const auto work = [&] {
    for (int round = 0; round < rounds; ++round) {
      queue.single_task([runs = kernel_runs.data()] { ++*runs; });
      std::unique_lock held(lock);
      for (int task = 0; task < tasks; ++task)
        run_on_host(queue, [&] {
          const std::lock_guard guard(lock);
          ++task_runs;
        });
      held.unlock();
      queue.wait();
    }
  };
  {
    std::array<std::jthread, thread_count> threads;
    for (std::jthread& thread : threads) thread = std::jthread(work);
  }
  CHECK(kernel_runs.read() == vector{thread_count * rounds});
  CHECK(task_runs == thread_count * rounds * tasks);
}

TEST_CASE("wait covers every earlier command, not only the last", "[clause:queue-wait]") {
  sycl::queue queue;
  gate held;
  const sycl::event first = held.hold(queue);
  const sycl::event last = run_on_host(queue, [] {});
  CHECK(blocks_until_open(held, [&] { queue.wait(); }));
  CHECK(is_complete(first));
  CHECK(is_complete(last));
}

TEST_CASE("a secondary queue does not repeat the command", "[clause:queue-secondary]") {
  sycl::queue primary, secondary;
  int calls = 0, runs = 0;
  primary.submit(
      [&](sycl::handler& cgh) {
        ++calls;
        cgh.host_task([&] { ++runs; });
      },
      secondary);
  primary.wait();
  secondary.wait();
  CHECK(calls == 1);
  CHECK(runs == 1);
}

TEST_CASE("commands outlive their queue", "[clause:queue-destructor-does-not-wait]") {
  sycl::buffer<int> buffer = buffer_of({1});
  gate held;
  sycl::event last;
  {
    sycl::queue queue;
    held.hold(queue, buffer, sycl::read_write_host_task);
    last = add(queue, buffer, 1);
  }
  CHECK(stays_pending(last));
  held.open();
  last.wait();
  CHECK(contents(buffer) == vector{2});
}

TEST_CASE("an in-order queue chains all kinds of command", "[clause:queue-in-order]") {
  sycl::queue queue{in_order()};
  device_array<int> number(queue, 1);
  int copy = 0;
  gate held;
  held.hold(queue);
  const vector events{
      queue.fill(number.data(), 1, 1),     append_digit(queue, number.data(), 2),
      queue.copy(number.data(), &copy, 1), run_on_host(queue, [&] { copy = copy * 10 + 3; }),
      queue.copy(&copy, number.data(), 1), append_digit(queue, number.data(), 4)};
  let_others_run();
  CHECK(std::none_of(events.begin(), events.end(), is_complete));
  held.open();
  CHECK(number.read() == vector{1234});
}

TEST_CASE("is_in_order reports the property", "[clause:queue-is-in-order]") {
  CHECK(sycl::queue(in_order()).is_in_order());
  CHECK_FALSE(sycl::queue().is_in_order());
}

TEST_CASE("profiling follows its aspect", "[clause:queue-profiling-aspect]") {
  if (sycl::device().has(sycl::aspect::queue_profiling))
    CHECK(sycl::queue(enable_profiling()).has_property<enable_profiling>());
  else
    CHECK_ERRC(feature_not_supported, sycl::queue(enable_profiling()));
}

TEST_CASE("each shortcut submits its command", "[clause:queue-shortcut-command]") {
  sycl::queue queue;
  device_array<int> data(queue, after_shortcuts.size(), -1);
  sycl::event::wait(submit_shortcuts(queue, data.data()));
  CHECK(data.read() == after_shortcuts);
}

TEST_CASE("each shortcut waits for its events", "[clause:queue-shortcut-dependencies]") {
  for (const bool as_vector : {false, true}) {
    sycl::queue queue;
    device_array<int> data(queue, after_shortcuts.size(), -1);
    gate held;
    const sycl::event first = held.hold(queue);
    const vector<sycl::event> events =
        as_vector ? submit_shortcuts(queue, data.data(), vector{sycl::event(), first})
                  : submit_shortcuts(queue, data.data(), first);
    let_others_run();
    CHECK(std::none_of(events.begin(), events.end(), is_complete));
    held.open();
    CHECK(data.read() == after_shortcuts);
  }
}

TEST_CASE("shortcuts require their placeholders", "[clause:queue-shortcut-placeholders]") {
  sycl::queue queue;
  vector<int> storage(2), copied(2);
  sycl::buffer<int> source(2), destination(storage);
  const sycl::accessor from(source), to(destination);
  const vector values{3, 4};

  queue.fill(from, 9);
  queue.copy(from, to);
  queue.copy(to, copied.data()).wait();
  CHECK(copied == vector{9, 9});
  queue.copy(values.data(), to);
  queue.update_host(to).wait();
  CHECK(storage == values);
}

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
  CHECK(append_digit(queue, number.data(), 1).get_backend() == queue.get_backend());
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
  CHECK(second.get_info<info::event::command_execution_status>() ==
        info::event_command_status::submitted);
  CHECK(blocks_until_open(held, [&] { second.wait(); }));
  CHECK(is_complete(first));
  CHECK(is_complete(second));
  CHECK(copy == 8);
}

TEST_CASE("the static waits cover the whole list", "[clause:event-wait-all]") {
  const error_log log;
  sycl::queue queue(log.handler());
  gate first, second;
  const vector quiet{sycl::event(), first.hold(queue), sycl::event()};
  CHECK(blocks_until_open(first, [&] { sycl::event::wait(quiet); }));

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
    cgh.depends_on(named);
    const sycl::accessor unused(buffer, cgh, sycl::read_only_host_task);
    cgh.host_task([] {});
  });
  const vector<sycl::event> list = last.get_wait_list();
  CHECK(contains_all(list, {named, writer}));
  CHECK_FALSE(contains(list, root));
  held.open();
  queue.wait();
}

TEST_CASE("times need a profiling queue", "[clause:event-profiling-disabled]") {
  sycl::queue queue;
  device_array<int> number(queue, 1);
  for (const sycl::event& event : {sycl::event(), append_digit(queue, number.data(), 1)}) {
    CHECK_ERRC(invalid, event.get_profiling_info<info::event_profiling::command_submit>());
    CHECK_ERRC(invalid, event.get_profiling_info<info::event_profiling::command_start>());
    CHECK_ERRC(invalid, event.get_profiling_info<info::event_profiling::command_end>());
  }
}

TEST_CASE("times are in order within and between commands",
          "[clause:event-profiling-order][clause:event-profiling-timebase]") {
  SKIP_UNLESS_ASPECT(sycl::device(), queue_profiling);
  sycl::queue queue({enable_profiling(), in_order()});
  device_array<int> number(queue, 1);
  int copy = 0;
  const vector chain{run_on_host(queue, let_others_run), queue.fill(number.data(), 1, 1),
                     append_digit(queue, number.data(), 2), queue.copy(number.data(), &copy, 1),
                     run_on_host(queue, [] {})};
  std::uint64_t previous_end = 0;
  for (std::size_t position = 0; position < chain.size(); ++position) {
    CAPTURE(position);
    const times measured = times_of(chain[position]);
    CHECK(measured.submit <= measured.start);
    CHECK(measured.start <= measured.end);
    CHECK(previous_end <= measured.start);
    previous_end = measured.end;
  }
  CHECK(times_of(chain[0]).end - times_of(chain[0]).start >= 20'000'000);
}

TEST_CASE("only the end time waits for the command", "[clause:event-profiling-blocks]") {
  SKIP_UNLESS_ASPECT(sycl::device(), queue_profiling);
  sycl::queue queue({enable_profiling(), in_order()});
  device_array<int> number(queue, 1);
  gate held;
  const sycl::event running = held.hold(queue);
  const std::uint64_t started = running.get_profiling_info<info::event_profiling::command_start>();
  const sycl::event event = append_digit(queue, number.data(), 1);
  const std::uint64_t submitted = event.get_profiling_info<info::event_profiling::command_submit>();
  CHECK(blocks_until_open(held,
                          [&] { event.get_profiling_info<info::event_profiling::command_end>(); }));
  CHECK(is_complete(event));
  CHECK(times_of(event).submit == submitted);
  CHECK(times_of(running).start == started);
}
