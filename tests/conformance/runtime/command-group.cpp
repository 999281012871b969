// The handler, requirements and host tasks.

#include "support/checking.hpp"
#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <functional>
#include <stdexcept>
#include <thread>

using namespace support;
using std::vector;

namespace {

template <typename T>
concept brace_initializable = requires { T{}; };

/// Calls `check` with a function that submits two commands, for each pair of kinds. Gives the
/// number of flags that any of those commands then set.
template <typename Check>
int submit_each_pair(Check check) {
  sycl::queue queue;
  device_array<int> data(queue, 1);
  int* const flag = data.data();
  int host_flag = 0;
  const vector<std::function<void(sycl::handler&)>> commands{
      [&](sycl::handler& cgh) { cgh.single_task([=] { *flag = 1; }); },
      [&](sycl::handler& cgh) { cgh.host_task([&] { host_flag = 1; }); },
      [&](sycl::handler& cgh) { cgh.fill(flag, 1, 1); },
      [&](sycl::handler& cgh) { cgh.memcpy(&host_flag, flag, 0); },
      [&](sycl::handler& cgh) { cgh.prefetch(flag, sizeof(int)); }};
  for (const auto& first : commands)
    for (const auto& second : commands)
      check([&] {
        queue.submit([&](sycl::handler& cgh) {
          first(cgh);
          second(cgh);
        });
      });
  const int device_flag = data.read()[0];
  return device_flag + host_flag;
}

void ignoring_errors(const std::function<void()>& action) {
  try {
    action();
  } catch (const sycl::exception&) { // NOLINT(bugprone-empty-catch)
  }
}

} // namespace

TEST_CASE("a program cannot make, copy or move a handler",
          "[clause:handler-not-constructible][clause:handler-not-copyable]") {
  using sycl::handler;
  STATIC_CHECK_FALSE(std::is_default_constructible_v<handler>);
  STATIC_CHECK_FALSE(brace_initializable<handler>);
  STATIC_CHECK_FALSE(std::is_aggregate_v<handler>);
  STATIC_CHECK_FALSE(std::is_copy_constructible_v<handler>);
  STATIC_CHECK_FALSE(std::is_move_constructible_v<handler>);
  STATIC_CHECK_FALSE(std::is_copy_assignable_v<handler>);
  STATIC_CHECK_FALSE(std::is_move_assignable_v<handler>);
}

TEST_CASE("the command group function runs once, inside submit",
          "[clause:handler-function-runs-once]") {
  sycl::queue queue;
  vector<std::thread::id> callers;
  gate held;
  queue.submit([&, first = held.hold(queue)](sycl::handler& cgh) {
    callers.push_back(std::this_thread::get_id());
    cgh.depends_on(first);
    cgh.host_task([] {});
  });
  CHECK(callers.size() == 1);
  held.open();
  queue.wait();
  CHECK(callers == vector{std::this_thread::get_id()});

  int calls = 0;
  sycl::queue secondary;
  queue
      .submit(
          [&](sycl::handler& cgh) {
            ++calls;
            cgh.single_task([] {});
          },
          secondary)
      .wait();
  CHECK(calls == 1);
}

TEST_CASE("a second command of any kind is refused", "[clause:handler-one-command]") {
  submit_each_pair([](auto submit) { CHECK_ERRC(invalid, submit()); });

  // If the second call throws too, catching that does not mend the group.
  CHECK_ERRC(invalid, sycl::queue().submit([](sycl::handler& cgh) {
    cgh.host_task([] {});
    ignoring_errors([&] { cgh.host_task([] {}); });
  }));
}

TEST_CASE("neither command of a refused group runs",
          "[clause:handler-second-command-runs-nothing]") {
  CHECK(submit_each_pair([](auto submit) { CHECK_THROWS(submit()); }) == 0);

  sycl::queue queue;
  bool ran = false;
  CHECK_THROWS(queue.submit([&](sycl::handler& cgh) {
    cgh.host_task([&] { ran = true; });
    ignoring_errors([&] { cgh.host_task([&] { ran = true; }); });
  }));
  queue.wait();
  CHECK_FALSE(ran);
}

TEST_CASE("a command group function may choose among commands",
          "[clause:handler-command-alternatives]") {
  sycl::queue queue;
  device_array<int> data(queue, 2);
  for (const bool fills : {true, false})
    queue.submit([&](sycl::handler& cgh) {
      if (fills)
        cgh.fill(data.data(), 3, 1);
      else
        cgh.single_task([out = data.data()] { out[1] = 4; });
    });
  CHECK(data.read() == vector{3, 4});
}

TEST_CASE("a group without a command completes after its requirements",
          "[clause:handler-no-command]") {
  sycl::queue queue;
  gate held;
  const sycl::event first = held.hold(queue);
  sycl::event empty = queue.submit([&](sycl::handler& cgh) { cgh.depends_on(first); });
  CHECK(stays_pending(empty));
  held.open();
  empty.wait();
  CHECK(is_complete(first));
}

TEST_CASE("a command group function that throws leaves no trace",
          "[clause:handler-function-throws]") {
  for (sycl::queue queue : {sycl::queue(), sycl::queue(sycl::property::queue::in_order())}) {
    sycl::buffer<int> buffer = buffer_of({1, 2});
    bool ran = false;
    const auto failing = [&](sycl::handler& cgh) {
      const sycl::accessor discarded(buffer, cgh, sycl::write_only_host_task, sycl::no_init);
      cgh.host_task([&] { ran = true; });
      throw std::logic_error("changed my mind");
    };
    add(queue, buffer, 10);
    CHECK_THROWS_AS(queue.submit(failing), std::logic_error);
    add(queue, buffer, 100);
    queue.wait_and_throw();
    CHECK(contents(buffer) == vector{111, 112});
    CHECK_FALSE(ran);
  }
}

TEST_CASE("a command keeps its own arguments", "[clause:handler-command-owns-arguments]") {
  struct store {
    int* element;
    int value;
    void operator()() const { *element = value; }
  };
  sycl::queue queue;
  device_array<int> data(queue, 4);
  vector<int> on_host(4);
  gate held;
  const sycl::event first = held.hold(queue);
  for (int i = 0; i < 4; ++i) {
    store kernel{data.data() + i, 100 + i}, task{&on_host[i], 200 + i};
    queue.single_task(first, kernel);
    queue.submit([&](sycl::handler& cgh) {
      cgh.depends_on(first);
      cgh.host_task(task);
    });
    kernel.value = task.value = -1;
  }
  held.open();
  CHECK(data.read() == sequence(4, 100));
  CHECK(on_host == sequence(4, 200));
}

TEST_CASE("a command waits for each event that it names", "[clause:handler-depends-on]") {
  sycl::queue queue;
  for (std::size_t last = 0; last < 3; ++last) {
    CAPTURE(last);
    device_array<int> data(queue, 1);
    std::array<gate, 3> gates;
    const vector events{gates[0].hold(queue), gates[1].hold(queue), gates[2].hold(queue)};
    const sycl::event dependent = queue.submit([&](sycl::handler& cgh) {
      cgh.depends_on(events[0]);
      cgh.depends_on({events[1], events[2]});
      cgh.fill(data.data(), 5, 1);
    });
    for (std::size_t i = 0; i < 3; ++i)
      if (i != last) gates[i].open();
    CHECK(stays_pending(dependent));
    gates[last].open();
    CHECK(data.read() == vector{5});
  }
}

TEST_CASE("a command waits for one on another queue of its device", "[clause:handler-depends-on]") {
  sycl::queue first, second(first.get_context(), first.get_device());
  device_array<unsigned> data(first, 2);
  // Keeps the device busy while the other two commands are submitted.
  const sycl::event slow = first.single_task([out = data.data()] {
    constexpr unsigned steps = is_checked ? 1 << 8 : 1 << 23;
    unsigned value = out[0];
    for (unsigned step = 0; step < steps; ++step) value = value * value + step;
    out[0] = value;
  });
  const sycl::event filled = first.fill(data.data() + 1, 5U, 1, slow);
  unsigned seen = 0;
  second.copy(data.data() + 1, &seen, 1, filled).wait();
  CHECK(seen == 5);
}

TEST_CASE("an accessor adds a requirement only if it is made with the handler",
          "[clause:handler-accessor-requirement]") {
  sycl::queue queue;
  sycl::buffer<int> buffer = buffer_of({1});
  gate held;
  held.hold(queue, buffer, sycl::read_write_host_task);
  const sycl::event bound = add(queue, buffer, 2);
  sycl::queue other;
  const sycl::event unbound = other.submit([&](sycl::handler& cgh) {
    [[maybe_unused]] const sycl::accessor placeholder(buffer);
    cgh.single_task([] {});
  });
  CHECK(completes(unbound));
  CHECK(stays_pending(bound));
  held.open();
  CHECK(contents(buffer) == vector{3});
}

TEST_CASE("one placeholder serves many command groups", "[clause:require-placeholder]") {
  sycl::queue queue;
  sycl::buffer<int> buffer = buffer_of({0});
  const sycl::accessor placeholder(buffer);
  gate held;
  held.hold(queue, buffer, sycl::read_write_host_task);
  sycl::event last;
  for (int digit = 1; digit <= 3; ++digit)
    last = queue.submit([&](sycl::handler& cgh) {
      cgh.require(placeholder);
      cgh.single_task([=] { placeholder[0] = placeholder[0] * 10 + digit; });
    });
  CHECK(stays_pending(last));
  held.open();
  CHECK(contents(buffer) == vector{123});
}

TEST_CASE("a host task is ordinary code that runs once", "[clause:host-task-runs-once]") {
  sycl::queue queue;
  vector<std::string> lines;
  run_on_host(queue, [&] {
    try {
      throw std::runtime_error("caught inside");
    } catch (const std::exception& error) {
      lines.emplace_back(error.what());
    }
  });
  queue.wait_and_throw();
  CHECK(lines == vector<std::string>{"caught inside"});
}

TEST_CASE("a host task gets an interop handle if it takes one", "[clause:host-task-argument]") {
  struct either {
    int* arguments;
    void operator()() const { *arguments = 0; }
    void operator()(sycl::interop_handle) const { *arguments = 1; }
  };
  sycl::queue queue;
  int arguments = -1;
  run_on_host(queue, either{&arguments}).wait();
  CHECK(arguments == 1);
  run_on_host(queue, [&] { arguments = 0; }).wait();
  CHECK(arguments == 0);
}

TEST_CASE("a host task may be move-only", "[clause:host-task-move-only]") {
  sycl::queue queue;
  int seen = 0;
  run_on_host(queue, [&seen, owned = std::make_unique<int>(6)]() mutable { seen = ++*owned; });
  queue.wait();
  CHECK(seen == 7);
}

TEST_CASE("a host task's event completes when it returns",
          "[clause:host-task-completes-on-return]") {
  sycl::queue queue;
  gate held;
  sycl::event task = held.hold(queue);
  CHECK(stays_pending(task));
  held.open();
  task.wait();
  CHECK(is_complete(task));
}

TEST_CASE("a host task sits between two kernels", "[clause:host-task-accessor]") {
  sycl::queue queue;
  sycl::buffer<int> buffer = buffer_of({1, 2});
  add(queue, buffer, 2);
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor elements(buffer, cgh, sycl::read_write_host_task);
    cgh.host_task([=] {
      for (int& element : elements) element *= 10;
    });
  });
  add(queue, buffer, 5);
  CHECK(contents(buffer) == vector{35, 45});
}
