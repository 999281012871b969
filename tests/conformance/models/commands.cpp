#include "support/commands.hpp"
#include "conformance/models/waiting.hpp"
#include "support/blocking.hpp"
#include "support/child.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <functional>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <thread>

using namespace support;

namespace {

/// Submits a kernel that appends a decimal digit to the buffer's number, so that order shows.
sycl::event append(sycl::queue& queue, sycl::buffer<int>& buffer, int digit) {
  return queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor number(buffer, cgh);
    cgh.single_task([=] { number[0] = number[0] * 10 + digit; });
  });
}

/// A command group function that adds 1 to whichever buffer is the target when it is called.
struct increment {
  sycl::buffer<int>* const* target;

  void operator()(sycl::handler& cgh) const {
    const sycl::accessor count(**target, cgh);
    cgh.single_task([=] { ++count[0]; });
  }
};

/// A queue for each device, and a second one for the default device, each in a context of its own.
std::vector<sycl::queue> separate_queues() {
  std::vector<sycl::device> devices = sycl::device::get_devices();
  devices.erase(devices.begin() + std::min<std::ptrdiff_t>(std::ssize(devices), 4), devices.end());
  devices.emplace_back();
  std::vector<sycl::queue> queues;
  queues.reserve(devices.size());
  for (const sycl::device& device : devices) queues.emplace_back(sycl::context(device), device);
  return queues;
}

} // namespace

TEST_CASE("A command group function runs on the host at once, and its kernel later",
          "[clause:model-scopes][clause:model-command-starts]") {
  sycl::queue queue;
  auto buffer = buffer_of<int>({0});
  gate held;
  held.hold(queue, buffer, sycl::read_write_host_task);
  std::vector<std::thread::id> callers;
  sycl::event kernel;
  CHECK(returns_while_closed(held, [&] {
    kernel = queue.submit([&](sycl::handler& cgh) {
      const sycl::accessor out(buffer, cgh);
      cgh.single_task([=] { out[0] = 1; });
      callers.push_back(std::this_thread::get_id());
    });
  }));
  CHECK(callers == std::vector{std::this_thread::get_id()});
  CHECK(stays_pending(kernel));
  held.open();
  CHECK(contents(buffer) == std::vector{1});
}

TEST_CASE("One command group function serves several submissions",
          "[clause:model-group-resubmitted]") {
  auto first = buffer_of<int>({0}), second = buffer_of<int>({0});
  sycl::buffer<int>* target = &first;
  const increment group{&target};
  sycl::queue one, other;
  one.submit(group);
  other.submit(std::function<void(sycl::handler&)>(group));
  target = &second;
  one.submit([&](sycl::handler& cgh) { group(cgh); }).wait();
  CHECK(contents(first) == std::vector{2});
  CHECK(contents(second) == std::vector{1});
}

TEST_CASE("The requirements of groups that are submitted at once do not interleave",
          "[clause:model-group-resubmitted]") {
  sycl::queue queue;
  auto left = buffer_of<unsigned>({0}), right = buffer_of<unsigned>({0});
  const auto mark = [&](sycl::buffer<unsigned>& first, sycl::buffer<unsigned>& second,
                        unsigned thread) {
    for (int round = 0; round < 50; ++round)
      queue.submit([&](sycl::handler& cgh) {
        const sycl::accessor one(first, cgh), other(second, cgh);
        cgh.single_task([=] { // Each value is a digest of the order of the commands.
          one[0] = one[0] * 3 + thread;
          other[0] = other[0] * 3 + thread;
        });
      });
  };
  std::thread rival([&] { mark(right, left, 1); });
  mark(left, right, 2);
  rival.join();
  CHECK(contents(left) == contents(right));
}

TEST_CASE("A command waits for the last of its requirements", "[clause:model-command-starts]") {
  std::vector<sycl::queue> queues = separate_queues();
  auto buffer = buffer_of<int>({1});
  gate on_data, on_event;
  sycl::event data = on_data.hold(queues.front(), buffer, sycl::read_write_host_task);
  const sycl::event other = on_event.hold(queues.front());
  const sycl::event command = queues.back().submit([&](sycl::handler& cgh) {
    cgh.depends_on(other);
    const sycl::accessor value(buffer, cgh);
    cgh.single_task([=] { value[0] += 1; });
  });
  CHECK(stays_pending(command));
  on_data.open();
  data.wait();
  CHECK(stays_pending(command));
  on_event.open();
  CHECK(contents(buffer) == std::vector{2});
}

TEST_CASE("A default queue is out of order, and accessors alone order a diamond of commands",
          "[clause:model-out-of-order]") {
  sycl::queue queue;
  CHECK_FALSE(queue.is_in_order());
  auto top = buffer_of<int>({0}), left = buffer_of<int>({0}), right = buffer_of<int>({0}),
       bottom = buffer_of<int>({0});
  const auto add_to = [&](sycl::buffer<int>& to, sycl::buffer<int>& from) {
    queue.submit([&](sycl::handler& cgh) {
      const sycl::accessor in(from, cgh, sycl::read_only);
      const sycl::accessor out(to, cgh);
      cgh.single_task([=] { out[0] += in[0]; });
    });
  };
  gate held;
  held.hold(queue, top, sycl::read_write_host_task);
  append(queue, top, 3);
  add_to(left, top);
  add_to(right, top);
  append(queue, top, 9); // Has to wait for both readers.
  add_to(bottom, left);
  add_to(bottom, right);
  held.open();
  CHECK(contents(bottom) == std::vector{6});
  CHECK(contents(top) == std::vector{39});
}

TEST_CASE("Commands on one buffer run in the order of submission, from any queue or thread",
          "[clause:model-submission-order][clause:model-buffer-sequence]"
          "[clause:model-memory-object-anywhere]") {
  std::vector<sycl::queue> queues = separate_queues();
  auto buffer = buffer_of<int>({0});
  gate held;
  held.hold(queues.front(), buffer, sycl::read_write_host_task);
  for (int digit = 1; digit <= 8; ++digit) {
    const auto submit = [&] { append(queues[digit % queues.size()], buffer, digit); };
    if (digit % 3 == 0)
      std::thread(submit).join();
    else
      submit();
  }
  held.open();
  CHECK(contents(buffer) == std::vector{12345678});
}

TEST_CASE("Threads that submit independent commands at once keep their own orders",
          "[clause:model-submission-order]") {
  sycl::queue queue;
  std::array buffers{buffer_of<int>({0}), buffer_of<int>({0})};
  const auto count_up = [&](sycl::buffer<int>& buffer) {
    for (int digit = 1; digit <= 8; ++digit) append(queue, buffer, digit);
  };
  std::thread other([&] { count_up(buffers[1]); });
  count_up(buffers[0]);
  other.join();
  for (const auto& buffer : buffers) CHECK(contents(buffer) == std::vector{12345678});
}

TEST_CASE("An event holds back the host, and commands of other contexts", "[clause:model-events]") {
  std::vector<sycl::queue> queues = separate_queues();
  std::vector<std::size_t> order;
  gate held;
  sycl::event last = held.hold(queues.back());
  for (std::size_t i = 0; i < queues.size(); ++i)
    last = run_on_host(queues[i], [&order, i] { order.push_back(i); }, {last});
  CHECK(stays_pending(last));
  CHECK(blocks_until_open(held, [&] { last.wait(); }));
  CHECK(order == sequence<std::size_t>(queues.size()));
}

TEST_CASE("What a blocking call waits for happens before it returns",
          "[clause:model-wait-happens-before]") {
  sycl::queue queue, elsewhere;
  int plain = 0, element = 0;
  std::optional<sycl::buffer<int>> buffer(std::in_place, &element, 1);
  const auto check = [&](const std::function<void(sycl::event&)>& block) {
    const int before = plain;
    gate held;
    const sycl::event first = held.hold(elsewhere);
    const sycl::event write = run_on_host(elsewhere, [&] { ++plain; }, {first});
    sycl::event last = queue.submit([&](sycl::handler& cgh) {
      cgh.depends_on(write);
      const sycl::accessor count(*buffer, cgh, sycl::read_write_host_task);
      cgh.host_task([=] { ++count[0]; });
    });
    CHECK(blocks_until_open(held, [&] { block(last); }));
    CHECK(plain == before + 1);
  };
  check([](sycl::event& last) { last.wait(); });
  check([](sycl::event& last) { last.wait_and_throw(); });
  check([&](sycl::event&) { queue.wait(); });
  check([&](sycl::event&) { queue.wait_and_throw(); });
  check([&](sycl::event&) { CHECK(contents(*buffer) == std::vector{5}); });
  check([&](sycl::event&) { buffer.reset(); });
  CHECK(element == 6);
}

TEST_CASE("Submitting, and destroying a queue, a context or an event, do not block",
          "[clause:model-nothing-else-blocks]") {
  auto buffer = buffer_of<int>({0});
  gate held;
  CHECK(returns_while_closed(held, [&] {
    const sycl::device device;
    const sycl::context context(device);
    sycl::queue queue(context, device);
    held.hold(queue, buffer, sycl::read_write_host_task);
    const sycl::event pending = append(queue, buffer, 7);
  }));
  held.open();
  CHECK(contents(buffer) == std::vector{7});
}

TEST_CASE("An error is thrown at once, or kept for the handler", "[clause:model-error-kinds]") {
  CHECK_THROWS_AS(sycl::queue([](const sycl::device&) { return -1; }), sycl::exception);
  const error_log log;
  const sycl::device device;
  std::vector<std::string> expected;
  for (sycl::queue queue :
       {sycl::queue(log.handler()), sycl::queue(sycl::context(device, log.handler()), device)}) {
    CHECK_NOTHROW(run_on_host(queue, [] { throw std::runtime_error("late"); }).wait());
    CHECK(log.messages() == expected);
    queue.wait_and_throw();
    expected.emplace_back("late");
    CHECK(log.messages() == expected);
  }
}

TEST_CASE("child: a command fails with no handler", "[.]") {
  sycl::queue queue;
  run_on_host(queue, [] { throw std::runtime_error("late"); }).wait();
  std::cerr << "still running\n";
  queue.wait_and_throw();
  SUCCEED();
}

TEST_CASE("An asynchronous error arises without a handler too", "[clause:model-error-kinds]") {
  const child_result child = run_child("child: a command fails with no handler");
  CHECK(child.output.find("still running") != std::string::npos);
  CHECK_FALSE(child.succeeded());
}

TEST_CASE("A command group that neither queue can take makes submit throw",
          "[clause:model-fallback]") {
  sycl::queue primary, secondary;
  const auto needs_a_group = [](sycl::handler& cgh) {
    const sycl::local_accessor<int> local(1, cgh);
    cgh.single_task([=] { local[0] = 0; });
  };
  CHECK_THROWS_AS(primary.submit(needs_a_group, secondary), sycl::exception);
  auto count = buffer_of<int>({0});
  sycl::buffer<int>* const target = &count;
  primary.submit(increment{&target}, secondary);
  CHECK(contents(count) == std::vector{1});
}
