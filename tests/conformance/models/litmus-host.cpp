// A kernel, and the host or another device, on the same USM at the same time.

#include "conformance/models/litmus.hpp"

#include <atomic>
#include <memory>
#include <span>
#include <thread>

using namespace litmus;
using enum sycl::memory_order;

namespace {

constexpr std::size_t count = support::is_checked ? 200 : 20'000;
constexpr operations on_device{memory_scope::system};

/// Calls `body` with fresh trials in each kind of USM that the host and kernels may use at once.
template <class Body>
void in_concurrent_memory(sycl::queue& queue, needs orders, Body body) {
  bool has_run = false;
  for (const auto& [kind, aspect] :
       {std::pair{sycl::usm::alloc::shared, sycl::aspect::usm_atomic_shared_allocations},
        {sycl::usm::alloc::host, sycl::aspect::usm_atomic_host_allocations}}) {
    const sycl::device device = queue.get_device();
    if (!device.has(aspect) || !supports(device, orders, memory_scope::system)) continue;
    CAPTURE(kind);
    const std::shared_ptr<trial> memory(sycl::malloc<trial>(count, queue, kind),
                                        [&](trial* unused) { sycl::free(unused, queue); });
    std::uninitialized_value_construct_n(memory.get(), count);
    body(memory.get());
    has_run = true;
  }
  if (!has_run) SKIP("the device cannot share atomic objects with the host in this way");
}

/// Even trials carry a message to the host and odd ones to the kernel. Each side synchronises with
/// a fence or with the operation on the flag.
void check_messages(bool kernel_fences, bool host_fences) {
  sycl::queue queue;
  in_concurrent_memory(queue, {.atomics = acq_rel, .fences = acq_rel}, [&](trial* trials) {
    sycl::event kernel = queue.parallel_for(count, [=](std::size_t i) {
      trial& t = trials[i];
      if (i % 2 == 0) {
        t.data = 42;
        if (kernel_fences) on_device.fence(release);
        on_device.store(t.x, 1, kernel_fences ? relaxed : release);
      } else if (on_device.load(t.x, kernel_fences ? relaxed : acquire) != 0) {
        if (kernel_fences) on_device.fence(acquire);
        t.seen = {1, t.data};
      }
    });
    for (std::size_t i = count; i-- > 0;) { // Backwards, so as to meet the kernel on its way.
      trial& t = trials[i];
      const std::atomic_ref flag(t.x);
      // The checking device is sure to get there, and can judge only a message that arrives.
      while (support::is_checked && i % 2 == 0 && flag.load(std::memory_order_relaxed) == 0)
        std::this_thread::yield();
      if (i % 2 != 0) {
        t.data = 42;
        if (host_fences) std::atomic_thread_fence(std::memory_order_release);
        flag.store(1, host_fences ? std::memory_order_relaxed : std::memory_order_release);
      } else if (flag.load(host_fences ? std::memory_order_relaxed : std::memory_order_acquire)) {
        if (host_fences) std::atomic_thread_fence(std::memory_order_acquire);
        t.seen = {1, t.data};
      }
    }
    kernel.wait();
    CHECK(std::ranges::count_if(std::span(trials, count), is_stale) == 0);
  });
}

} // namespace

TEST_CASE("A kernel and the host update one object at the same time", "[clause:atomic-with-host]") {
  sycl::queue queue;
  in_concurrent_memory(queue, {}, [&](trial* t) {
    constexpr int steps = 10 * count;
    sycl::event kernel = queue.parallel_for(steps, [=](sycl::id<1>) { on_device.add(t->x, 1); });
    for (int i = 0; i < steps; ++i) std::atomic_ref(t->x) += 2;
    kernel.wait();
    CHECK(t->x == 3 * steps);
  });
}

// A GPU is done with the kernel above before the host has begun. Here each step waits for the last.
TEST_CASE("A kernel and the host go on updating one object for a while",
          "[clause:atomic-with-host]") {
  sycl::queue queue;
  in_concurrent_memory(queue, {}, [&](trial* t) {
    constexpr int steps = 10 * count;
    const sycl::event kernel = queue.single_task([=] {
      const sycl::atomic_ref<int, relaxed, memory_scope::system> total{t->x};
      for (int i = 0, step = 1; i < steps; ++i) step = total.fetch_add(step) >= 0 ? 1 : 0;
    });
    const auto is_running = [&] {
      return kernel.get_info<sycl::info::event::command_execution_status>() !=
             sycl::info::event_command_status::complete;
    };
    int turns = 0;
    for (; turns < steps && is_running(); ++turns) ++std::atomic_ref(t->x);
    queue.wait();
    CHECK(t->x == steps + turns);
  });
}

TEST_CASE("Message passing: atomic operations order memory between a kernel and the host",
          "[clause:consistency-between-devices][clause:memory-scope-values]") {
  check_messages(false, false);
}

TEST_CASE("Message passing: a fence on either side, or on both, does the same",
          "[clause:atomic-fence-with-host]") {
#if defined(__SANITIZE_THREAD__) && !defined(__REFSYCL_CHECK__)
  SKIP("ThreadSanitizer does not model the host's fences");
#endif
  check_messages(true, true);
  check_messages(true, false);
  check_messages(false, true);
}

TEST_CASE("Message passing: atomic operations order memory between kernels on two devices",
          "[clause:consistency-between-devices]") {
  const sycl::context context(sycl::device().get_platform());
  // A platform with one device has it play both parts.
  sycl::queue sender(context, context.get_devices().front());
  sycl::queue receiver(context, context.get_devices().back());
  for (const sycl::device& device : {sender.get_device(), receiver.get_device()})
    if (!device.has(sycl::aspect::usm_atomic_host_allocations) ||
        !supports(device, {.atomics = acq_rel}, memory_scope::system))
      SKIP("the devices cannot share atomic objects in host USM");
  auto* const trials = sycl::malloc_host<trial>(count, context);
  std::uninitialized_value_construct_n(trials, count);
  sender.parallel_for(count, [=](std::size_t i) {
    trials[i].data = 42;
    on_device.store(trials[i].x, 1, release);
  });
  receiver.parallel_for(count, [=](std::size_t i) {
    trial& t = trials[count - 1 - i];
    if (on_device.load(t.x, acquire) != 0) t.seen = {1, t.data};
  });
  sender.wait();
  receiver.wait();
  CHECK(std::ranges::count_if(std::span(trials, count), is_stale) == 0);
  sycl::free(trials, context);
}

TEST_CASE("Waits and dependencies make the host and the devices of a context consistent",
          "[clause:consistency-between-devices]") {
  const sycl::context context(sycl::device().get_platform());
  std::vector<sycl::queue> queues;
  for (const sycl::device& device : context.get_devices())
    if (device.has(sycl::aspect::usm_host_allocations))
      queues.insert(queues.end(), {sycl::queue(context, device), sycl::queue(context, device)});
  if (queues.empty()) SKIP("no device has host USM");
  int* const total = sycl::malloc_host<int>(1, context);
  *total = 1;
  sycl::event last;
  for (sycl::queue& queue : queues) last = queue.single_task(last, [=] { *total *= 2; });
  last.wait();
  CHECK(*total == 1 << queues.size());
  sycl::free(total, context);
}
