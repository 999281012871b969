#include <sycl/ext/refsycl/algorithm.hpp>

#include "support/blocking.hpp"
#include "support/checking.hpp"
#include "support/child.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <latch>
#include <optional>
#include <sstream>
#include <thread>

using namespace support;
using std::vector;
namespace par = sycl::ext::refsycl;

namespace {

/// Whether a kernel runs with a policy.
bool works(const par::device_policy& policy) {
  const sycl::buffer<int> data(2);
  par::fill(policy, par::begin(data), par::end(data), 7);
  return contents(data) == vector{7, 7};
}

/// Uses the policy before or after `main`, in the child process that asks for it.
struct static_user {
  const bool wanted = std::getenv("USE_POLICY_AFTER_MAIN") != nullptr;
  const bool worked_early =
      std::getenv("USE_POLICY_BEFORE_MAIN") != nullptr && works(par::default_policy);

  ~static_user() {
    if (wanted && works(par::default_policy)) std::puts("worked after main");
  }
} const outside_main;

bool file_mentions(const char* path, const char* text) {
  std::ostringstream whole;
  whole << std::ifstream(path).rdbuf();
  return whole.str().find(text) != std::string::npos;
}

child_result check_child(const std::string& test, const vector<std::string>& settings = {}) {
  child_result child = run_child(test, settings);
  INFO(child.output);
  CHECK(child.succeeded());
  return child;
}

} // namespace

TEST_CASE("the policy extension has its macro", "[clause:execution-policies-macro]") {
  STATIC_CHECK(SYCL_EXT_REFSYCL_EXECUTION_POLICIES == 1);
}

TEST_CASE("a policy holds the queue that it was given", "[clause:policy-explicit]") {
  const sycl::queue queue;
  CHECK(par::make_device_policy(queue).queue() == queue);

  const par::device_policy fresh = par::make_device_policy(queue.get_device());
  CHECK(fresh.queue().get_device() == queue.get_device());
  CHECK(fresh.queue() == fresh.queue());
  CHECK(fresh.queue() != par::default_policy.queue());
  CHECK(fresh.queue() != par::device_policy(queue.get_device()).queue());
  for (const sycl::device& device : sycl::device::get_devices())
    CHECK(par::device_policy(device).queue().get_device() == device);

  // An in-order queue that is held up shows which queue an algorithm uses.
  sycl::queue ordered{sycl::property::queue::in_order()};
  REQUIRE(works(par::make_device_policy(ordered)));
  gate held;
  held.hold(ordered);
  CHECK(blocks_until_open(held, [&] { works(par::make_device_policy(ordered)); }));
}

TEST_CASE("a copy of a policy has the same queue", "[clause:policy-copy]") {
  const sycl::queue queue;
  par::device_policy original = par::make_device_policy(queue);
  par::device_policy copy = par::default_policy;
  CHECK(copy.queue() == par::default_policy.queue());
  copy = std::move(original); // NOLINT(performance-move-const-arg)
  CHECK(copy.queue() == queue);
  CHECK(original.queue() == queue); // NOLINT(bugprone-use-after-move)

  const par::device_policy moved = std::move(copy); // NOLINT(performance-move-const-arg)
  CHECK(moved.queue() == queue);
  CHECK(copy.queue() == queue); // NOLINT(bugprone-use-after-move)
  copy = par::default_policy;
  CHECK(copy.queue() == par::default_policy.queue());
}

TEST_CASE("a policy is laid out as a queue, which is never null",
          "[clause:policy-layout][clause:queue-never-null-bytes]") {
  STATIC_CHECK(sizeof(par::device_policy) == sizeof(sycl::queue));
  STATIC_CHECK(alignof(par::device_policy) == alignof(sycl::queue));
  STATIC_CHECK(sizeof(sycl::queue) >= sizeof(void*));
  for (const sycl::queue& queue : {sycl::queue(), par::default_policy.queue()}) {
    const void* leading = nullptr;
    std::memcpy(&leading, static_cast<const void*>(&queue), sizeof leading);
    CHECK(leading != nullptr);
  }
}

TEST_CASE("child: nothing has started", "[.]") {
  CHECK(file_mentions("/proc/self/status", "\nThreads:\t1\n"));
  REQUIRE(file_mentions("/proc/self/maps", "libc.so"));
  CHECK_FALSE(file_mentions("/proc/self/maps", "libOpenCL"));
  CHECK_FALSE(file_mentions("/proc/self/maps", "libze_loader"));
  CHECK(works(par::default_policy));
}

TEST_CASE("including the header starts nothing", "[clause:policy-lazy-start]") {
  check_child("child: nothing has started");
}

TEST_CASE("child: there is no device", "[.]") {
  REQUIRE(sycl::device::get_devices().empty());
  CHECK_ERRC(runtime, par::default_policy.queue());
  CHECK_ERRC(runtime, par::device_policy(par::default_policy));
  CHECK_ERRC(runtime, works(par::default_policy));
}

TEST_CASE("a program starts without a device",
          "[clause:policy-no-device][clause:policy-lazy-start][clause:policy-copy]") {
  SKIP_WHEN_CHECKED("has its device whatever ONEAPI_DEVICE_SELECTOR says");
  check_child("child: there is no device", {"ONEAPI_DEVICE_SELECTOR=host:gpu"});
}

TEST_CASE("child: fork first", "[.]") {
  const pid_t grandchild = fork();
  if (grandchild == 0) {
    alarm(60);
    _exit(works(par::default_policy) ? 0 : 1);
  }
  CHECK(works(par::default_policy));
  int status = -1;
  CHECK(waitpid(grandchild, &status, 0) == grandchild);
  CHECK(status == 0);
}

TEST_CASE("both sides of a fork use the policy", "[clause:policy-fork]") {
  check_child("child: fork first");
}

TEST_CASE("child: threads race to be first", "[.]") {
  constexpr int thread_count = 8;
  std::array<std::optional<sycl::queue>, thread_count> queues;
  std::array<bool, thread_count> worked{};
  {
    std::latch start(thread_count);
    std::array<std::jthread, thread_count> threads;
    for (int t = 0; t < thread_count; ++t)
      threads[t] = std::jthread([&, t] {
        start.arrive_and_wait();
        queues[t] = par::default_policy.queue();
        worked[t] = works(par::default_policy);
      });
  }
  for (int t = 0; t < thread_count; ++t) {
    CHECK(queues[t] == par::default_policy.queue());
    CHECK(worked[t]);
  }
  CHECK(par::default_policy.queue().get_device() == sycl::device());
}

TEST_CASE("all threads get one queue", "[clause:policy-default-queue]") {
  check_child("child: threads race to be first");
}

TEST_CASE("child: static objects use the policy", "[.]") { CHECK(outside_main.worked_early); }

TEST_CASE("the policy works before and after main", "[clause:policy-static-lifetime]") {
  const child_result child = check_child("child: static objects use the policy",
                                         {"USE_POLICY_BEFORE_MAIN=1", "USE_POLICY_AFTER_MAIN=1"});
  CHECK(child.output.find("worked after main") != std::string::npos);
}

TEST_CASE("child: main uses the policy first", "[.]") { CHECK(works(par::default_policy)); }

TEST_CASE("the policy outlives a static object that is older than its queue",
          "[clause:policy-static-lifetime]") {
  const child_result child =
      check_child("child: main uses the policy first", {"USE_POLICY_AFTER_MAIN=1"});
  CHECK(child.output.find("worked after main") != std::string::npos);
}
