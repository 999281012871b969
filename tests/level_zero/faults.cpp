// What the back end makes of a driver that fails, is short of memory, or has several devices.

#include "native.hpp"
#include "support/child.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include <algorithm>
#include <future>
#include <thread>

using Catch::Matchers::ContainsSubstring;
using native::control;

namespace {

/// A context of its own, so that no kernel is built yet and no event is pooled.
struct fresh_context {
  support::error_log errors;
  std::vector<sycl::device> devices = sycl::device::get_devices();
  sycl::context context{devices, errors.handler()};
  sycl::queue queue{context, devices.at(0), sycl::property::queue::in_order{}};
};

/// The driver runs nothing of the queue until `resume`.
struct stalled_queue : fresh_context {
  static constexpr auto level_zero = sycl::backend::ext_oneapi_level_zero;

  stalled_queue() {
    native::ok(zeCommandListAppendWaitOnEvents(sycl::get_native<level_zero>(queue), 1, &gate));
  }
  ~stalled_queue() {
    resume();
    zeEventDestroy(gate);
    zeEventPoolDestroy(pool);
  }

  void resume() {
    zeEventHostSignal(gate);
    queue.wait();
  }

  ze_event_pool_handle_t pool = native::maker{sycl::get_native<level_zero>(context)}.pool();
  ze_event_handle_t gate = native::event_in(pool);
};

void increment(sycl::queue& queue, sycl::buffer<int>& buffer) {
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor values{buffer, cgh};
    cgh.parallel_for(buffer.get_range(), [=](sycl::id<1> index) { ++values[index]; });
  });
}

sycl::event start_kernel(sycl::queue& queue) {
  return queue.single_task([] {});
}

struct memory_limit {
  explicit memory_limit(std::size_t bytes) { control().set_memory_size(bytes); }
  ~memory_limit() { control().set_memory_size(std::size_t{2} << 30); }
};

} // namespace

TEST_CASE("child: no Level Zero platform", "[.]") {
  const auto platforms = sycl::platform::get_platforms();
  REQUIRE(platforms.size() == 1);
  CHECK(platforms[0].get_backend() == sycl::backend::ext_refsycl_host);
  sycl::queue queue;
  std::vector values{1};
  sycl::buffer buffer{values};
  increment(queue, buffer);
  CHECK(support::contents(buffer) == std::vector{2});
}

TEST_CASE("Without a loader or a driver the host device remains", "[clause:backend-absent]") {
  for (const char* fault :
       {"REFSYCL_LEVEL_ZERO_LOADER=libze_missing.so", "ZE_ENABLE_ALT_DRIVERS=libze_missing.so"}) {
    const auto child = support::run_child("child: no Level Zero platform",
                                          {"ONEAPI_DEVICE_SELECTOR=host:*;level_zero:*", fault});
    INFO(child.output);
    CHECK(child.succeeded());
  }
}

TEST_CASE_METHOD(fresh_context, "A failed build throws with the driver's result and log, once",
                 "[clause:level-zero-build-error]") {
  std::vector values{1};
  sycl::buffer buffer{values};
  control().fail_next_build("line 3: out of registers");
  try {
    increment(queue, buffer);
    FAIL("the kernel was submitted");
  } catch (sycl::exception& error) {
    CHECK(error.code() == sycl::errc::build);
    CHECK(sycl::detail::exception_access::native_code(error) ==
          ZE_RESULT_ERROR_MODULE_BUILD_FAILURE);
    CHECK_THAT(error.what(), ContainsSubstring("ZE_RESULT_ERROR_MODULE_BUILD_FAILURE") &&
                                 ContainsSubstring("line 3: out of registers"));
  }
  increment(queue, buffer);
  CHECK(support::contents(buffer) == std::vector{2});
}

TEST_CASE_METHOD(fresh_context, "A command that the driver refuses is an asynchronous error",
                 "[clause:level-zero-driver-error]") {
  for (const char* function : {"zeEventPoolCreate", "zeEventHostReset", "zeKernelSetArgumentValue",
                               "zeCommandListAppendLaunchKernel"}) {
    sycl::buffer<int> buffer{1};
    const auto before = errors.messages().size();
    control().fail_next(function, ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY);
    increment(queue, buffer);
    queue.wait_and_throw();
    REQUIRE(errors.messages().size() == before + 1);
    CHECK(errors.messages().back() ==
          function + std::string{" failed with ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY (0x70000002)"});
  }

  sycl::buffer<int> buffer{1};
  sycl::host_accessor{buffer}[0] = 1;
  increment(queue, buffer);
  CHECK(support::contents(buffer) == std::vector{2});
}

TEST_CASE_METHOD(fresh_context, "A lost device is an asynchronous error",
                 "[clause:level-zero-driver-error]") {
  auto marker = queue.ext_oneapi_submit_barrier();
  native::ok(zeEventHostSynchronize(sycl::get_native<sycl::backend::ext_oneapi_level_zero>(marker),
                                    native::forever));
  control().fail_next("zeEventHostSynchronize", ZE_RESULT_ERROR_DEVICE_LOST);
  marker.wait_and_throw();
  REQUIRE(errors.messages().size() == 1);
  CHECK_THAT(errors.messages()[0], ContainsSubstring("ZE_RESULT_ERROR_DEVICE_LOST") &&
                                       ContainsSubstring("zeEventHostSynchronize"));
}

TEST_CASE_METHOD(fresh_context, "A refused context or queue throws the code that fits") {
  control().fail_next("zeContextCreateEx", ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY);
  CHECK_ERRC(memory_allocation, sycl::context{devices});
  control().fail_next("zeCommandListCreateImmediate", ZE_RESULT_ERROR_UNKNOWN);
  CHECK_ERRC(runtime, sycl::queue{context, devices[0]});
}

TEST_CASE_METHOD(fresh_context, "Running out of device memory loses no buffer's contents") {
  const std::vector ones(1024, 1);
  sycl::buffer<int> moved{ones.begin(), ones.end()}, waiting{ones.begin(), ones.end()};
  sycl::queue second{context, devices.at(1)};
  increment(queue, moved);
  {
    const memory_limit full{0};
    CHECK(sycl::malloc_device(1, queue) == nullptr);
    CHECK(sycl::malloc_shared(1, queue) == nullptr);
    CHECK_ERRC(memory_allocation, increment(queue, waiting));
    CHECK_ERRC(memory_allocation, increment(second, moved));
  }
  increment(queue, waiting);
  CHECK(support::contents(moved) == std::vector(1024, 2));
  CHECK(support::contents(waiting) == std::vector(1024, 2));
}

TEST_CASE_METHOD(fresh_context, "A copy that the driver refuses loses no buffer's contents",
                 "[clause:backend-failed-transfer]") {
  const std::vector ones(8, 1);
  sycl::buffer<int> buffer{ones.begin(), ones.end()};
  const auto refuse_copy = [] {
    control().fail_next("zeCommandListAppendMemoryCopy", ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY);
  };

  SECTION("to a device, with two commands behind it") {
    support::device_array<int> untouched{queue, 8, -1};
    support::gate gate;
    gate.hold(queue, buffer, sycl::read_write_host_task);
    refuse_copy();
    increment(queue, buffer);
    queue.submit([&](sycl::handler& cgh) {
      cgh.copy(sycl::accessor{buffer, cgh, sycl::read_only}, untouched.data());
    });
    gate.open();
    queue.wait_and_throw();
    CHECK(errors.messages().size() == 2);
    CHECK(untouched.read() == std::vector(8, -1));
    increment(queue, buffer);
  }
  SECTION("to a device, before copies to another and back") {
    sycl::queue second{context, devices.at(1)};
    support::gate gate;
    gate.hold(queue, buffer, sycl::read_write_host_task);
    refuse_copy();
    const std::size_t rounds = GENERATE(1, 3);
    for (std::size_t round = 0; round < rounds; ++round) {
      increment(queue, buffer);
      increment(second, buffer);
    }
    gate.open();
    queue.wait_and_throw();
    second.wait_and_throw();
    CHECK(errors.messages().size() == 2 * rounds);
    increment(second, buffer);
  }
  SECTION("to a device, after copies to another and back") {
    sycl::queue second{context, devices.at(1)};
    support::gate gate;
    gate.hold(queue, buffer, sycl::read_write_host_task);
    // Either the host or the first device is the first to have held the contents.
    if (GENERATE(false, true))
      queue.submit([&](sycl::handler& cgh) {
        cgh.fill(sycl::accessor{buffer, cgh, sycl::write_only, sycl::no_init}, 5);
      });
    else
      increment(queue, buffer);
    queue.submit([&](sycl::handler& cgh) {
      const sycl::accessor values{buffer, cgh, sycl::read_write_host_task};
      cgh.host_task([=] {
        std::ranges::fill(values, 1);
        refuse_copy();
      });
    });
    increment(second, buffer);
    gate.open();
    second.wait_and_throw();
    increment(second, buffer);
    second.wait_and_throw();
    CHECK(errors.messages().size() == 1);
  }
  SECTION("to the host") {
    increment(queue, buffer);
    refuse_copy();
    CHECK_ERRC(memory_allocation, sycl::host_accessor{buffer});
  }
  SECTION("to another device") {
    sycl::queue second{context, devices.at(1)};
    increment(queue, buffer);
    refuse_copy();
    increment(second, buffer);
    second.wait_and_throw();
    CHECK(errors.messages().size() == 1);
  }
  CHECK(support::contents(buffer) == std::vector(8, 2));
}

TEST_CASE_METHOD(fresh_context,
                 "The driver is asked to synchronise with a command that was polled") {
  const auto marker = queue.ext_oneapi_submit_barrier();
  native::ok(zeEventHostSynchronize(sycl::get_native<sycl::backend::ext_oneapi_level_zero>(marker),
                                    native::forever));
  control().fail_next("zeEventHostSynchronize", ZE_RESULT_ERROR_UNKNOWN);
  CHECK(support::is_complete(marker));
  queue.throw_asynchronous();
  REQUIRE(errors.messages().size() == 1);
  CHECK_THAT(errors.messages()[0], ContainsSubstring("zeEventHostSynchronize"));
}

TEST_CASE_METHOD(stalled_queue, "Memory goes back to the driver after the kernels in flight",
                 "[clause:backend-free-while-busy]") {
  void* const unrelated = sycl::malloc_device(1 << 20, queue);
  start_kernel(queue);
  const auto before = control().live_objects();
  sycl::free(unrelated, queue);
  CHECK(control().live_objects() == before);
  resume();
  CHECK(control().live_objects() == before - 1);
}

TEST_CASE_METHOD(fresh_context, "An allocation that the driver has no room for is null",
                 "[clause:usm-exhausted]") {
  using sycl::usm::alloc;
  for (const auto& [kind, function] :
       {std::pair{alloc::device, "zeMemAllocDevice"}, std::pair{alloc::host, "zeMemAllocHost"},
        std::pair{alloc::shared, "zeMemAllocShared"}})
    for (const auto result :
         {ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY, ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY,
          ZE_RESULT_ERROR_UNSUPPORTED_SIZE}) {
      CAPTURE(function, result);
      control().fail_next(function, result);
      CHECK(sycl::malloc(64, queue, kind) == nullptr);
    }
  // The room that it takes to meet the alignment passes the limit.
  const auto limit = queue.get_device().get_info<sycl::info::device::max_mem_alloc_size>();
  CHECK_NOTHROW(sycl::free(sycl::aligned_alloc_device(1 << 20, limit, queue), queue));
  control().fail_next("zeMemAllocDevice", ZE_RESULT_ERROR_DEVICE_LOST);
  CHECK_THROWS_AS(sycl::malloc_device(64, queue), sycl::exception);
}

TEST_CASE_METHOD(fresh_context, "The largest allocation of the device can be had, and no larger",
                 "[clause:usm-size-limit]") {
  using sycl::usm::alloc;
  const auto limit = queue.get_device().get_info<sycl::info::device::max_mem_alloc_size>();
  for (const alloc kind : {alloc::device, alloc::host, alloc::shared}) {
    void* const largest = sycl::malloc(limit, queue, kind);
    CHECK(largest != nullptr);
    sycl::free(largest, queue);
    CHECK(sycl::malloc(limit + 1, queue, kind) == nullptr);
  }
}

TEST_CASE_METHOD(fresh_context, "An alignment beyond the driver's own is met by hand",
                 "[clause:usm-supported-alignments]") {
  constexpr std::size_t alignment = 1 << 20;
  void* const block = sycl::aligned_alloc_device(alignment, 64, queue);
  CHECK(block != nullptr);
  CHECK(reinterpret_cast<std::uintptr_t>(block) % alignment == 0);
  sycl::free(block, queue);
}

TEST_CASE_METHOD(stalled_queue, "Free returns while a kernel is in flight, and keeps its memory",
                 "[clause:usm-free-does-not-wait]") {
  void* const first = sycl::malloc_device(1 << 20, queue);
  const sycl::event running = start_kernel(queue);
  const auto before = control().live_objects();
  sycl::free(first, queue);
  CHECK(control().live_objects() == before);
  CHECK_FALSE(support::is_complete(running));
}

TEST_CASE_METHOD(stalled_queue, "An allocation for which there is room does not wait for more",
                 "[clause:usm-exhausted]") {
  void* const first = sycl::malloc_device(1 << 20, queue);
  const sycl::event running = start_kernel(queue);
  sycl::free(first, queue);
  void* const second = sycl::malloc_device(1 << 20, queue);
  CHECK(second != nullptr);
  CHECK_FALSE(support::is_complete(running));
  sycl::free(second, queue);
}

TEST_CASE_METHOD(stalled_queue, "An allocation waits for the memory that is about to be freed",
                 "[clause:usm-exhausted][clause:usm-free]") {
  const memory_limit tight{3 << 20};
  void* const first = sycl::malloc_device(2 << 20, queue);
  start_kernel(queue);
  sycl::free(first, queue);
  const std::jthread later{[this] {
    support::let_others_run();
    zeEventHostSignal(gate);
  }};
  void* const second = sycl::malloc_device(2 << 20, queue);
  CHECK(second != nullptr);
  sycl::free(second, queue);
}

TEST_CASE_METHOD(stalled_queue, "A small copy of plain host memory does not block its submission",
                 "[clause:queue-submit-plain-memory]") {
  int* const on_device = sycl::malloc_device<int>(1, queue);
  int given = 1, taken = 0;
  auto submitting = std::async(std::launch::async, [&] {
    queue.copy(&given, on_device, 1);
    queue.copy(on_device, &taken, 1);
  });
  CHECK(submitting.wait_for(std::chrono::seconds{30}) == std::future_status::ready);
  given = 2; // The copy has yet to run.
  native::ok(zeEventHostSignal(gate));
  submitting.get();
  queue.wait();
  CHECK(taken == 2);
  sycl::free(on_device, queue);
}

TEST_CASE_METHOD(stalled_queue, "Copies on each side of the driver's thresholds do not block",
                 "[clause:queue-submit-plain-memory]") {
  constexpr std::size_t upload = 4 << 20, download = 1024;
  char* const on_device = sycl::malloc_device<char>(upload + 1, queue);
  std::vector<char> given(upload + 1), small(download), large(download + 1);
  sycl::event last;
  auto submitting = std::async(std::launch::async, [&] {
    for (const std::size_t bytes : {upload, upload + 1})
      queue.memcpy(on_device, given.data(), bytes);
    for (auto* taken : {&small, &large})
      last = queue.memcpy(taken->data(), on_device, taken->size());
  });
  CHECK(submitting.wait_for(std::chrono::seconds{30}) == std::future_status::ready);
  std::ranges::fill(given, 'x');
  native::ok(zeEventHostSignal(gate));
  submitting.get();
  last.wait();
  CHECK(std::ranges::count(small, 'x') + std::ranges::count(large, 'x') == 2 * download + 1);
  sycl::free(on_device, queue);
}

TEST_CASE_METHOD(fresh_context, "Memory is copied between devices that cannot reach each other") {
  sycl::queue second{context, devices.at(1)};
  support::device_array<int> near{queue, std::vector{1, 2, 3}}, far{second, 3}, back{queue, 3};
  queue.copy(near.data(), far.data(), 3);
  queue.copy(far.data(), back.data(), 3).wait();
  CHECK(far.read() == std::vector{1, 2, 3});
  CHECK(back.read() == std::vector{1, 2, 3});
}

TEST_CASE_METHOD(fresh_context, "Events are used again, but not while a command waits for them") {
  support::device_array<int> value{queue, 1, 0};
  const auto before = control().live_objects();
  sycl::queue second{context, devices[0]};
  for (int round = 1; round <= 2000; ++round) {
    // The driver aborts if the first event is reset while the second command still refers to it.
    auto last = second.fill(value.data(), round, 1, queue.fill(value.data(), -round, 1));
    if (round % 20 == 0) last.wait();
  }
  CHECK(value.read() == std::vector{2000});
  CHECK(control().live_objects() - before < 200);
}

TEST_CASE_METHOD(stalled_queue, "The driver knows which memory a compiled kernel uses") {
  const native::maker make{sycl::get_native<level_zero>(context)};
  auto *const source = make.device_memory(1), *const target = make.device_memory(1);
  auto* const unused = make.device_memory(1);
  const auto number = reinterpret_cast<std::uintptr_t>(unused);
  queue.single_task([=] { *target = *source + number; });

  control().tolerate_breaches(true);
  CHECK(zeMemFree(make.context, source) == ZE_RESULT_ERROR_HANDLE_OBJECT_IN_USE);
  CHECK(zeMemFree(make.context, target) == ZE_RESULT_ERROR_HANDLE_OBJECT_IN_USE);
  CHECK(zeMemFree(make.context, unused) == ZE_RESULT_SUCCESS);
  control().tolerate_breaches(false);
}

TEST_CASE("A context leaves nothing behind in the driver") {
  const auto before = control().live_objects();
  {
    fresh_context fresh;
    sycl::queue second{fresh.context, fresh.devices.at(1),
                       sycl::property::queue::enable_profiling{}};
    sycl::buffer<int> buffer{1};
    for (auto* queue : {&fresh.queue, &second})
      queue->submit([&](sycl::handler& cgh) { cgh.fill(sycl::accessor{buffer, cgh}, 1); });
  }
  CHECK(native::settled_objects(before) == before);
}
