// Very many commands, and very large numbers.

#include "support/errors.hpp"
#include "support/gate.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <malloc.h>

#include <limits>
#include <memory>

// Defined only under a sanitizer, which has a heap of its own.
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace {

constexpr std::size_t most = std::numeric_limits<std::size_t>::max();

std::size_t heap_in_use() {
  if (__sanitizer_get_current_allocated_bytes) return __sanitizer_get_current_allocated_bytes();
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

sycl::event add(sycl::queue& queue, sycl::buffer<int>& total, sycl::buffer<int>& amount) {
  return queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor to{total, cgh};
    const sycl::accessor from{amount, cgh, sycl::read_only};
    cgh.single_task([=] { to[0] += from[0]; });
  });
}

/// The program waits only to stay a bounded way ahead of the device, and never for the queue.
void check_constant_memory(sycl::queue queue, int submissions) {
  int sum = 0;
  const int one = 1;
  sycl::buffer<int> total{&sum, 1}, amount{&one, 1};
  const auto heap_after = [&](int count) {
    for (int done = 1; done <= count; ++done)
      if (auto latest = add(queue, total, amount); done % 500 == 0) latest.wait();
    return heap_in_use();
  };
  const auto early = heap_after(submissions / 10);
  const auto late = heap_after(submissions - submissions / 10);
  CHECK(late < early + 512 * 1024);
  CHECK(sycl::host_accessor{total}[0] == submissions);
}

} // namespace

TEST_CASE("A million submissions take constant memory") {
  check_constant_memory(sycl::queue{}, 1'000'000);
}

TEST_CASE("Submissions take constant memory on every back end", "[.all-backends]") {
  for (const auto& platform : sycl::platform::get_platforms())
    if (const auto devices = platform.get_devices(); !devices.empty())
      check_constant_memory(sycl::queue{devices.front()}, 20'000);
}

TEST_CASE("A chain of a million held commands overflows no stack") {
  constexpr int length = 1'000'000;
  sycl::queue first, second;
  int* const links = sycl::malloc_shared<int>(1, first);
  *links = 0;
  support::gate gate;
  auto last = gate.hold(first);
  for (int link = 0; link < length; ++link) {
    auto& queue = link / 1000 % 2 == 0 ? first : second;
    last = link % 10'000 == 0 ? queue.submit([&](sycl::handler& cgh) {
      cgh.depends_on(last);
      cgh.host_task([=] { *links += *links == link; });
    })
                              : queue.single_task(last, [=] { *links += *links == link; });
  }
  CHECK(*links == 0);
  gate.open();
  last.wait();
  CHECK(*links == length);
  sycl::free(links, first);
}

TEST_CASE("A barrier behind many held barriers waits for no more than it must") {
  sycl::queue queue;
  support::gate gate;
  gate.hold(queue);
  sycl::event last;
  for (int barrier = 0; barrier < 1000; ++barrier) last = queue.ext_oneapi_submit_barrier();
  CHECK(last.get_wait_list().size() == 1);
  CHECK(support::stays_pending(last));
}

TEST_CASE("An error handler may hold the last copy of a queue") {
  sycl::queue survivor;
  sycl::buffer<int> total{1}, amount{1};
  sycl::host_accessor{total}[0] = 0;
  sycl::host_accessor{amount}[0] = 1;
  {
    sycl::queue doomed{[captured = sycl::queue{}](const sycl::exception_list&) {}};
    sycl::buffer<int> other{1};
    sycl::host_accessor{other}[0] = 0;
    add(doomed, other, amount).wait();
  }
  // These push the first command, and the handler with it, out of the buffer's history.
  for (int round = 0; round < 100; ++round) add(survivor, total, amount).wait();
  CHECK(sycl::host_accessor{total}[0] == 100);
}

TEST_CASE("Sizes that overflow or exceed a limit are refused at once", "[every-device]") {
  for (const auto& device : sycl::device::get_devices()) {
    CAPTURE(device.get_info<sycl::info::device::name>());
    sycl::queue queue{device};
    const auto largest = device.get_info<sycl::info::device::max_mem_alloc_size>();
    const auto in_group = [&](const auto& fill_group) { queue.submit(fill_group); };

    CHECK(sycl::malloc_device<int>(most / 2, queue) == nullptr);
    CHECK(sycl::malloc_device(largest + 1, queue) == nullptr);
    CHECK(sycl::aligned_alloc_host(4096, most - 100, queue) == nullptr);
    CHECK(sycl::aligned_alloc_shared(most / 2 + 1, 1, queue) == nullptr);
    CHECK_ERRC(memory_allocation, sycl::buffer<int>{most / 2});
    CHECK_ERRC(memory_allocation, sycl::buffer<char, 3>{sycl::range{1 << 22, 1 << 22, 1 << 22}});

    sycl::buffer<int> buffer{4};
    CHECK_ERRC(invalid, sycl::buffer<int>{buffer, most, 2});
    CHECK_ERRC(invalid, sycl::host_accessor{buffer, sycl::range{2}, sycl::id{most}});
    CHECK_ERRC(invalid, buffer.reinterpret<int, 1>(most / 4 + 5));

    const auto nothing = [](sycl::item<2>) {};
    const auto in_groups = [](sycl::nd_item<1>) {};
    CHECK_ERRC(nd_range, queue.parallel_for(sycl::range{most / 2, std::size_t{3}}, nothing));
    CHECK_ERRC(nd_range, queue.parallel_for(sycl::nd_range<1>{most, most}, in_groups));
    CHECK_ERRC(memory_allocation, in_group([&](sycl::handler& cgh) {
                 const sycl::local_accessor<char> low{most / 2, cgh}, high{most / 2, cgh},
                     rest{3, cgh};
                 cgh.parallel_for(sycl::nd_range<1>{1, 1}, in_groups);
               }));
    // Only a driver limits the number of work-groups.
    if (device.get_backend() != sycl::backend::ext_refsycl_host &&
        device.get_backend() != sycl::backend::ext_oneapi_native_cpu)
      CHECK_ERRC(nd_range, queue.parallel_for(sycl::range{std::size_t{1}, most}, nothing));
    queue.wait_and_throw();
  }
}
