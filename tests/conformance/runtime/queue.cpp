// Submitting to a queue, and its shortcuts.

#include "support/blocking.hpp"
#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/lists.hpp"

#include <catch2/generators/catch_generators.hpp>

#include <memory>
#include <mutex>
#include <stdexcept>

using namespace support;
using std::vector;
using sycl::property::queue::enable_profiling;
using sycl::property::queue::in_order;

namespace {

sycl::event append_digit(sycl::queue& queue, int* number, int digit) {
  return queue.single_task([=] { *number = *number * 10 + digit; });
}

template <int Dimensions>
struct store_at {
  int* element;
  void operator()(sycl::item<Dimensions>) const { *element = 10 * Dimensions; }
};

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
          queue.mem_advise(data + 7, sizeof(int), 0, after...),
          queue.parallel_for(sycl::range(1, 1), after..., store_at<2>{data + 8}),
          queue.parallel_for(sycl::range(1, 1, 1), after..., store_at<3>{data + 9})};
}

class named_task;
class named_loop;

const vector after_shortcuts{1, 2, 3, 4, 5, 0, 7, -1, 20, 30};

} // namespace

TEST_CASE("submit calls its function and returns the command's event", "[clause:queue-submit]") {
  sycl::queue queue;
  std::thread::id caller;
  gate held;
  sycl::event event = queue.submit([&](sycl::handler& cgh) {
    caller = std::this_thread::get_id();
    cgh.host_task(held.waiter());
  });
  CHECK(caller == std::this_thread::get_id());
  CHECK(stays_pending(event));
  CHECK(blocks_until_open(held, [&] { event.wait(); }));
}

TEST_CASE("submit throws its own errors, and not the command's", "[clause:queue-submit-errors]") {
  const error_log log;
  sycl::queue queue(log.handler());
  CHECK_THROWS_AS(queue.submit([](sycl::handler& cgh) {
    cgh.host_task([] {});
    cgh.host_task([] {});
  }),
                  sycl::exception);
  CHECK_NOTHROW(run_on_host(queue, [] { throw std::runtime_error("later"); }));
  queue.wait_and_throw();
  CHECK(log.messages() == vector<std::string>{"later"});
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
          "[clause:queue-submit-while-others-wait]") {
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

  gate again;
  again.hold(queue);
  CHECK(blocks_until_open(again, [&] { queue.wait_and_throw(); }));
}

TEST_CASE("a secondary queue does not repeat the command", "[clause:queue-secondary]") {
  sycl::queue primary, secondary;
  int calls = 0, runs = 0;
  const auto group = [&](sycl::handler& cgh) {
    ++calls;
    cgh.host_task([&] { ++runs; });
  };
  sycl::event event = primary.submit(group, secondary);
  CHECK(calls == 1);
  event.wait();
  CHECK(runs == 1);
  primary.wait();
  secondary.wait();
  CHECK(runs == 1);
}

TEST_CASE("a failed command is not tried on the secondary queue",
          "[clause:queue-secondary-unused]") {
  const error_log at_secondary;
  sycl::queue primary(error_log().handler()), secondary(at_secondary.handler());
  int calls = 0, runs = 0;
  const auto fails_later = [&](sycl::handler& cgh) {
    cgh.host_task([&] { throw std::runtime_error(std::to_string(++runs)); });
  };
  const auto fails_at_once = [&](sycl::handler& cgh) {
    ++calls;
    fails_later(cgh);
    fails_later(cgh);
  };
  CHECK_THROWS_AS(primary.submit(fails_at_once, secondary), sycl::exception);
  primary.submit(fails_later, secondary);
  primary.wait_and_throw();
  secondary.wait_and_throw();
  CHECK(calls == 1);
  CHECK(runs == 1);
  CHECK(at_secondary.messages().empty());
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

TEST_CASE("an in-order command follows the last one, whatever else it follows",
          "[clause:queue-in-order]") {
  const bool has_accessor = GENERATE(false, true);
  sycl::queue queue{in_order()};
  sycl::buffer<int> unrelated{1};
  device_array<int> number(queue, 1);
  sycl::event earlier = queue.fill(number.data(), 1, 1);
  earlier.wait();
  gate held;
  held.hold(queue);
  const sycl::event later = queue.submit([&](sycl::handler& group) {
    if (has_accessor) {
      [[maybe_unused]] const sycl::accessor unused{unrelated, group, sycl::write_only,
                                                   sycl::no_init};
    } else {
      group.depends_on(earlier);
    }
    group.fill(number.data(), 2, 1);
  });
  let_others_run();
  CHECK_FALSE(is_complete(later));
  held.open();
  CHECK(number.read() == vector{2});
}

TEST_CASE("is_in_order reports the property", "[clause:queue-is-in-order]") {
  CHECK(sycl::queue(in_order()).is_in_order());
  CHECK_FALSE(sycl::queue().is_in_order());
}

TEST_CASE("profiling follows its aspect", "[clause:queue-profiling-aspect]") {
  if (!sycl::device().has(sycl::aspect::queue_profiling)) {
    CHECK_ERRC(feature_not_supported, sycl::queue(enable_profiling()));
    return;
  }
  sycl::queue queue{enable_profiling()};
  device_array<int> number(queue, 1);
  const sycl::event event = append_digit(queue, number.data(), 1);
  CHECK_NOTHROW(event.get_profiling_info<sycl::info::event_profiling::command_end>());
}

TEST_CASE("each shortcut submits its command", "[clause:queue-shortcut-command]") {
  sycl::queue queue;
  device_array<int> data(queue, after_shortcuts.size(), -1);
  sycl::event::wait(submit_shortcuts(queue, data.data()));
  CHECK(data.read() == after_shortcuts);

  sycl::queue ordered(queue.get_context(), queue.get_device(), in_order());
  gate held;
  held.hold(ordered);
  const vector<sycl::event> events = submit_shortcuts(ordered, data.data());
  CHECK(std::none_of(events.begin(), events.end(), is_complete));
  held.open();
  ordered.wait();
}

TEST_CASE("a shortcut passes on a kernel's name and reductions",
          "[clause:queue-shortcut-command]") {
  sycl::queue queue;
  device_array<int> total(queue, 1, 100);
  queue.parallel_for(sycl::range(2, 3), sycl::reduction(total.data(), sycl::plus<>()),
                     [](sycl::id<2> /*index*/, auto& sum) { ++sum; });
  CHECK(total.read() == vector{106});

  queue.single_task<named_task>([] {});
  queue.parallel_for<named_loop>(sycl::nd_range<1>(1, 1), [](sycl::nd_item<1> /*item*/) {});
  queue.wait();
  const vector<sycl::kernel_id> kernels = sycl::get_kernel_ids();
  CHECK(contains_all(kernels,
                     {sycl::get_kernel_id<named_task>(), sycl::get_kernel_id<named_loop>()}));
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

  gate held;
  held.hold(queue, source, sycl::read_write_host_task);
  const vector events{queue.fill(from, 9), queue.copy(from, to), queue.copy(to, copied.data()),
                      queue.update_host(to)};
  let_others_run();
  CHECK(std::none_of(events.begin(), events.end(), is_complete));
  held.open();
  sycl::event::wait(events);
  CHECK(copied == vector{9, 9});
  queue.copy(values.data(), to);
  queue.update_host(to).wait();
  CHECK(storage == values);

  const std::shared_ptr<int> shared(new int[2]{5, 6}, std::default_delete<int[]>());
  const std::shared_ptr<int> back(new int[2]{}, std::default_delete<int[]>());
  queue.copy(shared, from);
  queue.copy(from, back).wait();
  CHECK(vector(back.get(), back.get() + 2) == vector{5, 6});
}
