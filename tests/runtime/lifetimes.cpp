// What happens as commands, threads and processes end.

#include "support/child.hpp"
#include "support/device_data.hpp"
#include "support/gate.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <mutex>

#include <malloc.h>
#include <pthread.h>

namespace {

/// Calls a function when its last copy is destroyed.
std::shared_ptr<int> with_farewell(std::function<void()> farewell) {
  return {new int{7}, [farewell = std::move(farewell)](const int* value) {
            farewell();
            delete value;
          }};
}

} // namespace

TEST_CASE("a command is complete once its dependent is, however slow its deleters") {
  sycl::queue queue;
  support::gate gate;
  const sycl::event first = queue.submit([&](sycl::handler& cgh) {
    cgh.host_task(
        [wait = gate.waiter(), kept = with_farewell(support::let_others_run)] { wait(); });
  });
  sycl::event second = queue.single_task(first, [] {});
  gate.open();
  second.wait();
  CHECK(first.get_info<sycl::info::event::command_execution_status>() ==
        sycl::info::event_command_status::complete);
}

TEST_CASE("child: deleters that wait", "[.]") {
  sycl::queue queue{sycl::property::queue::in_order{}};
  sycl::buffer<int> target{1};
  std::atomic<int> farewells{0};
  const auto wait_for_queue = [&] {
    queue.wait();
    support::let_others_run();
    ++farewells;
  };
  support::gate gate;
  gate.hold(queue); // So that the commands own the last references, and have others behind them.
  queue.submit([&](sycl::handler& cgh) {
    cgh.copy(with_farewell(wait_for_queue), sycl::accessor{target, cgh, sycl::write_only});
  });
  queue.submit(
      [&](sycl::handler& cgh) { cgh.host_task([kept = with_farewell(wait_for_queue)] {}); });
  queue.single_task([] {});
  gate.open();
  queue.wait();
  CHECK(farewells == 2);
  CHECK(support::contents(target) == std::vector{7});
}

TEST_CASE("child: a long chain of deleters that wait", "[.]") {
  constexpr int count = 20'000;
  sycl::queue queue{sycl::property::queue::in_order{}};
  sycl::buffer<int> target{1};
  std::atomic<int> farewells{0};
  std::vector<sycl::event> events(count + 1);
  support::gate gate;
  gate.hold(queue);
  for (int next = 0; next < count; ++next)
    events[next] = queue.submit([&](sycl::handler& cgh) {
      const auto wait_for_following = [&, next] {
        events[next + 1].wait();
        ++farewells;
      };
      cgh.copy(with_farewell(wait_for_following), sycl::accessor{target, cgh, sycl::write_only});
    });
  gate.open();
  queue.wait();
  CHECK(farewells == count);
}

TEST_CASE("a destructor of what a command kept may wait", "[clause:command-objects-destroyed]") {
  for (const char* scenario :
       {"child: deleters that wait", "child: a long chain of deleters that wait"}) {
    const support::child_result child = support::run_child(scenario);
    INFO(child.output);
    CHECK(child.succeeded());
  }
}

TEST_CASE("a deleter sees what the copy that kept its memory wrote",
          "[clause:command-objects-destroyed]") {
  sycl::queue queue;
  const int seven = 7;
  sycl::buffer<int> source{&seven, 1};
  int last = 0;
  const auto remember = [&](const int* value) {
    last = *value;
    delete value;
  };
  support::gate gate;
  gate.hold(queue, source, sycl::read_write_host_task); // So that the copy is the last owner.
  sycl::event copied = queue.submit([&](sycl::handler& cgh) {
    cgh.copy(sycl::accessor{source, cgh, sycl::read_only},
             std::shared_ptr<int>{new int{0}, remember});
  });
  gate.open();
  copied.wait();
  CHECK(last == 7);
  queue.wait();
}

TEST_CASE("the default allocator gives its memory back", "[clause:buffer-allocator-alignment]") {
  constexpr std::size_t bytes = std::size_t{16} << 20, rounds = 16;
  const auto in_use = [] {
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
  };
  const std::size_t before = in_use();
  sycl::buffer_allocator<char> allocator;
  for (std::size_t round = 0; round < rounds; ++round)
    allocator.deallocate(allocator.allocate(bytes), bytes);
  CHECK(in_use() < before + rounds / 2 * bytes);
}

TEST_CASE("require does not make a command wait for a host_buffer accessor",
          "[clause:require-non-placeholder]") {
  sycl::queue queue;
  sycl::buffer<int> buffer{1};
  const sycl::accessor<int, 1, sycl::access_mode::read_write, sycl::target::host_buffer> lock{
      buffer};
  CHECK(support::completes(queue.submit([&](sycl::handler& cgh) {
    cgh.require(lock);
    cgh.host_task([] {});
  })));
}

TEST_CASE("child: no more threads", "[.]") {
  std::vector<sycl::exception> errors;
  sycl::queue queue{[&](const sycl::exception_list& list) {
    for (const std::exception_ptr& error : list) {
      try {
        std::rethrow_exception(error);
      } catch (const sycl::exception& caught) {
        errors.push_back(caught);
      }
    }
  }};
  support::device_array<int> value{queue, 1, 0};
  int* const data = value.data();
  const auto increment = [&](const std::vector<sycl::event>& after) {
    queue.single_task(after, [=] { ++*data; }).wait();
  };
  increment({}); // Starts the threads of the device.

  pthread_attr_t impossible;
  pthread_attr_init(&impossible);
  pthread_attr_setstacksize(&impossible, std::size_t{1} << 60);
  REQUIRE(pthread_setattr_default_np(&impossible) == 0);
  bool has_run = false;
  increment({queue.submit([&](sycl::handler& cgh) { cgh.host_task([&] { has_run = true; }); })});
  queue.wait_and_throw();
  CHECK_FALSE(has_run);
  REQUIRE(errors.size() == 1);
  CHECK(errors[0].code() == sycl::errc::runtime);
  CHECK_THAT(errors[0].what(), Catch::Matchers::ContainsSubstring("no thread can be started"));
  CHECK(value.read() == std::vector{2});

  // The task that would lock this mutex has no thread either, so the command must not run.
  std::mutex mutex;
  int guarded = 1;
  {
    sycl::buffer<int> buffer{&guarded, 1, {sycl::property::buffer::use_mutex{mutex}}};
    queue.submit([&](sycl::handler& cgh) { cgh.fill(sycl::accessor{buffer, cgh}, 2); });
    queue.wait_and_throw();
    buffer.set_write_back(false);
  }
  CHECK(guarded == 1);
  CHECK(errors.size() > 1);
}

TEST_CASE("a host task with no thread is an error", "[clause:command-no-thread]") {
  const support::child_result child = support::run_child("child: no more threads");
  INFO(child.output);
  CHECK(child.succeeded());
}

TEST_CASE("child: a fork with commands in flight", "[.]") {
  static sycl::queue queue;
  static int value = 0;
  static sycl::buffer<int> buffer{&value, 1};
  support::gate gate;
  gate.hold(queue, buffer, sycl::read_write_host_task);
  queue.submit([](sycl::handler& cgh) { cgh.fill(sycl::accessor{buffer, cgh}, 1); });

  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    alarm(30);
    std::exit(0); // NOLINT(concurrency-mt-unsafe): the child has one thread
  }
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
}

TEST_CASE("a forked child can exit", "[clause:process-fork-exit]") {
  const support::child_result child = support::run_child("child: a fork with commands in flight");
  INFO(child.output);
  CHECK(child.succeeded());
}
