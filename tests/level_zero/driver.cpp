// The software driver is worth something only if it really reorders and really refuses.

#include "native.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <set>
#include <thread>

using namespace native;
using Catch::Matchers::ContainsSubstring;

namespace {

struct tolerance {
  tolerance() { control().tolerate_breaches(true); }
  ~tolerance() { control().tolerate_breaches(false); }
};

/// A list that is held up until `finish`, so that what is appended to it stays pending.
struct held_list : maker {
  ze_command_list_handle_t commands = immediate_list();
  ze_event_handle_t gate = event();
  tolerance tolerant;

  held_list() { ok(zeCommandListAppendWaitOnEvents(commands, 1, &gate)); }

  void finish() const {
    auto* const done = event();
    ok(zeCommandListAppendBarrier(commands, done, 0, nullptr));
    ok(zeEventHostSignal(gate));
    ok(zeEventHostSynchronize(done, forever));
  }

  ze_result_t launch(ze_kernel_handle_t kernel, std::uint32_t groups = 1) const {
    const ze_group_count_t count{groups, 1, 1};
    return zeCommandListAppendLaunchKernel(commands, kernel, &count, nullptr, 0, nullptr);
  }
};

std::string rule_behind(ze_result_t result) {
  const std::string rule = control().take_breach();
  return result == ZE_RESULT_SUCCESS ? "accepted" : rule;
}

#define CHECK_REFUSED(call, rule) CHECK_THAT(rule_behind(call), ContainsSubstring(rule))

enum class ordering { none, events, barriers };
constexpr unsigned writers = 8;

/// Which of several fills of one word finishes last.
unsigned last_writer(std::uint64_t seed, ordering order) {
  const held_list held;
  control().set_seed(seed);
  auto* const word = held.host_memory(1);
  ze_event_handle_t previous = nullptr;
  for (unsigned writer = 1; writer <= writers; ++writer) {
    auto* const signal = order == ordering::events ? held.event() : nullptr;
    ok(fill(held.commands, word, writer, 1, signal, previous));
    if (order == ordering::barriers)
      ok(zeCommandListAppendBarrier(held.commands, nullptr, 0, nullptr));
    previous = signal;
  }
  held.finish();
  return *word;
}

std::set<unsigned> last_writers(ordering order) {
  std::set<unsigned> seen;
  for (std::uint64_t seed = 0; seed < 100; ++seed) seen.insert(last_writer(seed, order));
  return seen;
}

} // namespace

TEST_CASE("Unordered commands finish in any order, which the seed decides") {
  CHECK(last_writers(ordering::none).size() == writers);
  for (std::uint64_t seed = 0; seed < 10; ++seed)
    CHECK(last_writer(seed, ordering::none) == last_writer(seed, ordering::none));
}

TEST_CASE("Events and barriers order commands, whatever the seed") {
  CHECK(last_writers(ordering::events) == std::set{writers});
  CHECK(last_writers(ordering::barriers) == std::set{writers});
}

TEST_CASE_METHOD(held_list, "A command runs after its call has returned") {
  auto* const word = host_memory(1);
  auto* const done = event();
  *word = 1;
  ok(fill(commands, word, 2, 1, done));
  CHECK(zeEventHostSynchronize(done, 2'000'000) == ZE_RESULT_NOT_READY);
  CHECK(*word == 1);
  finish();
  CHECK(*word == 2);
}

TEST_CASE_METHOD(held_list, "What a pending command refers to cannot be destroyed or reset") {
  auto* const word = device_memory(1);
  auto* const done = event();
  ok(fill(commands, word, 0, 1, done));
  CHECK_REFUSED(zeMemFree(context, word), "while the device refers");
  CHECK_REFUSED(zeEventDestroy(done), "while the device refers");
  CHECK_REFUSED(zeEventDestroy(gate), "while the device refers");
  CHECK_REFUSED(zeEventHostReset(gate), "must not be reset");
  CHECK_REFUSED(zeCommandListDestroy(commands), "while the device refers");
  CHECK_REFUSED(zeCommandListReset(commands), "while the device refers");
  CHECK_REFUSED(zeContextDestroy(context), "destroyed after");
  finish();
  CHECK_REFUSED(zeMemFree(context, word + 1), "start of a live allocation");
  CHECK(zeMemFree(context, word) == ZE_RESULT_SUCCESS);
  CHECK_REFUSED(zeMemFree(context, word), "start of a live allocation");
  CHECK(zeCommandListDestroy(commands) == ZE_RESULT_SUCCESS);
  CHECK_REFUSED(zeCommandListDestroy(commands), "after its object is destroyed");
}

TEST_CASE_METHOD(held_list, "Events keep the rules of their pools") {
  auto* const parent = pool();
  auto* const first = event_in(parent);
  auto description = blank<ze_event_desc_t>(ZE_STRUCTURE_TYPE_EVENT_DESC);
  ze_event_handle_t second = nullptr;
  CHECK_REFUSED(zeEventCreate(parent, &description, &second), "unique");
  description.index = 1;
  CHECK_REFUSED(zeEventCreate(parent, &description, &second), "inside its pool");
  description.stype = ZE_STRUCTURE_TYPE_FENCE_DESC;
  CHECK_REFUSED(zeEventCreate(parent, &description, &second), "stype");
  CHECK_REFUSED(zeEventPoolDestroy(parent), "destroyed after");

  ok(zeEventHostSignal(first));
  CHECK_REFUSED(zeCommandListAppendSignalEvent(commands, first), "must be reset");
  CHECK_REFUSED(zeCommandListAppendSignalEvent(commands, maker{}.event()), "belong to the context");
  CHECK_REFUSED(zeEventQueryStatus(event(0)), "host-visible");
  ze_kernel_timestamp_result_t stamps{};
  CHECK_REFUSED(zeEventQueryKernelTimestamp(first, &stamps), "kernel-timestamp pool");

  auto* const unflushed = event(ZE_EVENT_POOL_FLAG_HOST_VISIBLE, ZE_EVENT_SCOPE_FLAG_DEVICE);
  ok(fill(commands, host_memory(1), 0, 1, unflushed));
  CHECK_REFUSED(zeEventQueryStatus(unflushed), "host signal scope");
}

TEST_CASE_METHOD(held_list, "Copies and fills keep to their sizes and to reachable memory") {
  auto* const words = device_memory(16);
  const auto fill_bytes = [&](void* to, std::size_t pattern, std::size_t size) {
    static constexpr char zeros[32]{};
    return zeCommandListAppendMemoryFill(commands, to, zeros, pattern, size, nullptr, 0, nullptr);
  };
  CHECK_REFUSED(fill_bytes(words, 3, 6), "power of two");
  CHECK_REFUSED(fill_bytes(words, 32, 32), "maxMemoryFillPatternSize");
  CHECK_REFUSED(fill_bytes(words, 8, 12), "must divide");
  CHECK_REFUSED(fill_bytes(words + 1, 8, 8), "must divide");
  CHECK_REFUSED(fill_bytes(words, 4, 0), "zero bytes");
  CHECK_REFUSED(fill_bytes(words, 4, 68), "inside an allocation");
  CHECK_REFUSED(fill_bytes(maker{}.host_memory(1), 4, 4), "belong to the context");
  CHECK_REFUSED(fill_bytes(maker{context, devices().at(1)}.device_memory(1), 4, 4), "accessible");
  CHECK_REFUSED(zeCommandListAppendMemoryCopy(commands, words, words + 1, 8, nullptr, 0, nullptr),
                "overlap");

  const auto description = blank<ze_host_mem_alloc_desc_t>(ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC);
  void* memory = nullptr;
  CHECK(zeMemAllocHost(context, &description, 0, 8, &memory) == ZE_RESULT_ERROR_UNSUPPORTED_SIZE);
  CHECK(zeMemAllocHost(context, &description, 8, 3, &memory) ==
        ZE_RESULT_ERROR_UNSUPPORTED_ALIGNMENT);
  CHECK(zeMemAllocHost(context, &description, std::size_t{2} << 30, 8, &memory) ==
        ZE_RESULT_ERROR_UNSUPPORTED_SIZE);
}

TEST_CASE_METHOD(held_list, "A queue executes only closed lists of its own kind that are idle") {
  auto* const runner = queue();
  const auto execute = [&](ze_command_list_handle_t recorded) {
    return zeCommandQueueExecuteCommandLists(runner, 1, &recorded, nullptr);
  };
  auto* const word = host_memory(1);
  auto* const recorded = list();
  auto* const copy_only = list(copy_group);
  ok(fill(recorded, word, 7, 1, nullptr, gate));
  CHECK_REFUSED(execute(recorded), "closed, regular");
  CHECK_REFUSED(execute(commands), "closed, regular");
  ok(zeCommandListClose(recorded));
  ok(zeCommandListClose(copy_only));
  CHECK_REFUSED(fill(recorded, word, 7, 1), "closed command list");
  CHECK_REFUSED(execute(copy_only), "queue group");
  ok(execute(recorded));
  CHECK_REFUSED(execute(recorded), "while the device refers");
  finish();
  ok(zeCommandQueueSynchronize(runner, forever));
  CHECK(*word == 7);
}

TEST_CASE_METHOD(held_list,
                 "A launch needs its arguments, its group size and its indirect access") {
  auto* const code = module();
  auto* const store = kernel_in(code, "store_at");
  auto* const word = host_memory(1);
  unsigned value = 5;
  CHECK_REFUSED(launch(store), "group size must be set");
  CHECK_REFUSED(zeKernelSetGroupSize(store, 64, 64, 1), "larger than the kernel allows");
  ok(zeKernelSetGroupSize(store, 1, 1, 1));
  CHECK_REFUSED(launch(store), "every argument");
  CHECK_REFUSED(zeKernelSetArgumentValue(store, 2, sizeof value, &value), "such an argument");
  CHECK_REFUSED(zeKernelSetArgumentValue(kernel_in(code, "add"), 2, 0, nullptr),
                "size of its parameter");
  ok(zeKernelSetArgumentValue(store, 0, sizeof word, &word));
  ok(zeKernelSetArgumentValue(store, 1, 1024, nullptr));
  CHECK_REFUSED(launch(store), "maxArgumentsSize");
  ok(zeKernelSetArgumentValue(store, 1, sizeof value, &value));
  CHECK_REFUSED(launch(store, 0), "at least one group");
  ok(zeKernelSetIndirectAccess(store, ZE_KERNEL_INDIRECT_ACCESS_FLAG_DEVICE));
  CHECK_REFUSED(launch(store), "indirect access");
  ok(zeKernelSetIndirectAccess(store, ZE_KERNEL_INDIRECT_ACCESS_FLAG_HOST));
  ok(launch(store));

  value = 6; // The launch has copied its arguments.
  ok(zeKernelSetArgumentValue(store, 1, sizeof value, &value));
  CHECK_REFUSED(zeMemFree(context, word), "while the device refers");
  CHECK_REFUSED(zeKernelDestroy(store), "while the device refers");
  CHECK_REFUSED(zeModuleDestroy(code), "destroyed after");
  finish();
  CHECK(*word == 5);

  commands = immediate_list(copy_group);
  CHECK_REFUSED(launch(store), "queue group that computes");
}

TEST_CASE_METHOD(held_list, "Two threads cannot use one command list at once") {
  auto* const shared = list();
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds{60};
  std::stop_source caught;
  const auto collide = [&] {
    while (!caught.stop_requested() && std::chrono::steady_clock::now() < deadline)
      if (zeCommandListReset(shared) != ZE_RESULT_SUCCESS) caught.request_stop();
  };
  std::thread other{collide};
  collide();
  other.join();
  CHECK_THAT(control().take_breach(), ContainsSubstring("two threads"));
}

TEST_CASE_METHOD(maker, "A child of fork finds the driver uninitialised") {
  const auto child = fork();
  if (child == 0) _exit(zeContextDestroy(context) == ZE_RESULT_ERROR_UNINITIALIZED ? 0 : 1);
  int status = -1;
  waitpid(child, &status, 0);
  CHECK(status == 0);
}

// CTest runs this alone, and expects the driver's message and a failure.
TEST_CASE_METHOD(maker, "A breach that is not tolerated ends the program", "[.abort]") {
  ok(zeContextDestroy(context));
  zeContextDestroy(context);
  SUCCEED("the program went on");
}
