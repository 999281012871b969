#include "support/aspects.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <algorithm>
#include <limits>

using namespace support;
using std::vector;
using sycl::usm::alloc;

namespace {

constexpr std::size_t most = std::numeric_limits<std::size_t>::max();

bool is_supported(alloc kind) {
  using enum sycl::aspect;
  return sycl::device().has(kind == alloc::device ? usm_device_allocations
                            : kind == alloc::host ? usm_host_allocations
                                                  : usm_shared_allocations);
}

vector<alloc> supported_kinds() {
  vector kinds{alloc::device, alloc::host, alloc::shared};
  std::erase_if(kinds, [](alloc kind) { return !is_supported(kind); });
  return kinds;
}

bool is_aligned(const void* memory, std::size_t alignment) {
  return reinterpret_cast<std::uintptr_t>(memory) % alignment == 0;
}

sycl::event double_each(sycl::queue& queue, int* data, std::size_t count) {
  return queue.parallel_for(sycl::range(count), [=](sycl::id<1> i) { data[i] *= 2; });
}

/// Lets the host and a kernel take turns with two `int`s.
void check_turns(sycl::queue& queue, int* data) {
  REQUIRE(data != nullptr);
  data[0] = 1, data[1] = 2;
  double_each(queue, data, 2).wait();
  data[1] += data[0];
  double_each(queue, data, 2).wait();
  CHECK(vector(data, data + 2) == vector{4, 12});
}

/// Checks the container and alignment rules for one kind of allocator.
template <alloc Kind>
void check_allocator() {
  sycl::queue queue{sycl::context(), sycl::device()};
  using allocator = sycl::usm_allocator<int, Kind, 256>;
  vector<int, allocator> values(2, allocator(queue));
  CHECK(sycl::get_pointer_type(values.data(), queue.get_context()) == Kind);
  CHECK(is_aligned(values.data(), 256));
  check_turns(queue, values.data());

  typename std::allocator_traits<allocator>::template rebind_alloc<char> rebound(
      values.get_allocator());
  STATIC_CHECK(std::is_same_v<decltype(rebound), sycl::usm_allocator<char, Kind, 256>>);
  char* const byte = rebound.allocate(1);
  CHECK(is_aligned(byte, 256));
  CHECK(sycl::get_pointer_type(byte, queue.get_context()) == Kind);
  rebound.deallocate(byte, 1);
}

} // namespace

TEST_CASE("device memory persists between kernels", "[clause:usm-device-memory]") {
  sycl::queue queue;
  device_array<int> data(queue, {1, 2, 3, 4});
  double_each(queue, data.data(), 4).wait();
  double_each(queue, data.data() + 1, 2);
  CHECK(data.read() == vector{2, 8, 12, 8});
}

TEST_CASE("the host and a kernel share host memory", "[clause:usm-host-memory]") {
  sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), usm_host_allocations);
  int* const data = sycl::malloc_host<int>(2, queue);
  check_turns(queue, data);
  sycl::free(data, queue);
}

TEST_CASE("the host and a kernel share shared memory", "[clause:usm-shared-memory]") {
  sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), usm_shared_allocations);
  int* const data = sycl::malloc_shared<int>(2, queue);
  check_turns(queue, data);
  sycl::free(data, queue);
}

TEST_CASE("a kernel uses ordinary memory if the device can", "[clause:usm-system-memory]") {
  sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), usm_system_allocations);
  check_turns(queue, vector<int>(2).data());
}

TEST_CASE("a kernel follows a stored pointer", "[clause:usm-indirect-pointer]") {
  sycl::queue queue;
  device_array<int> values(queue, vector{5, 6});
  const device_array<int*> table(queue, 1, values.data() + 1);
  queue.single_task([entries = table.data()] { *entries[0] += 10; });
  CHECK(values.read() == vector{5, 16});
}

TEST_CASE("allocations do not overlap", "[clause:usm-distinct-addresses]") {
  constexpr std::size_t bytes = 100;
  const sycl::queue queue;
  vector<char> ordinary(bytes);
  vector<void*> blocks;
  for (int round = 0; round < 4; ++round)
    for (const alloc kind : supported_kinds()) blocks.push_back(sycl::malloc(bytes, queue, kind));
  vector addresses{reinterpret_cast<std::uintptr_t>(ordinary.data())};
  for (void* block : blocks) addresses.push_back(reinterpret_cast<std::uintptr_t>(block));
  std::sort(addresses.begin(), addresses.end());
  for (std::size_t i = 1; i < addresses.size(); ++i)
    CHECK(addresses[i] - addresses[i - 1] >= bytes);
  for (void* block : blocks) sycl::free(block, queue);
}

TEST_CASE("each allocation function gives its kind and size",
          "[clause:usm-allocation-forms][clause:usm-pointer-type][clause:usm-pointer-device]") {
  constexpr std::size_t count = 1000, bytes = count * sizeof(int);
  const sycl::device device;
  const sycl::context context(device);
  const sycl::queue queue(context, device);
  const auto check = [&](alloc kind, const vector<void*>& blocks) {
    for (void* block : blocks) {
      REQUIRE(block != nullptr);
      for (const void* address :
           {block, static_cast<void*>(static_cast<char*>(block) + bytes - 1)}) {
        CHECK(sycl::get_pointer_type(address, context) == kind);
        CHECK(sycl::get_pointer_device(address, context) == device);
      }
      sycl::free(block, context);
    }
  };
  const auto check_forms = [&](const auto& host_owner, const auto&... owner) {
    for (const alloc kind : supported_kinds())
      check(kind, {sycl::malloc(bytes, owner..., kind), sycl::malloc<int>(count, owner..., kind),
                   sycl::aligned_alloc(64, bytes, owner..., kind),
                   sycl::aligned_alloc<int>(64, count, owner..., kind)});
    check(alloc::device,
          {sycl::malloc_device(bytes, owner...), sycl::malloc_device<int>(count, owner...),
           sycl::aligned_alloc_device(64, bytes, owner...),
           sycl::aligned_alloc_device<int>(64, count, owner...)});
    if (is_supported(alloc::shared))
      check(alloc::shared,
            {sycl::malloc_shared(bytes, owner...), sycl::malloc_shared<int>(count, owner...),
             sycl::aligned_alloc_shared(64, bytes, owner...),
             sycl::aligned_alloc_shared<int>(64, count, owner...)});
    if (is_supported(alloc::host))
      check(alloc::host,
            {sycl::malloc_host(bytes, host_owner), sycl::malloc_host<int>(count, host_owner),
             sycl::aligned_alloc_host(64, bytes, host_owner),
             sycl::aligned_alloc_host<int>(64, count, host_owner)});
  };
  check_forms(queue, queue);
  check_forms(context, device, context);
}

TEST_CASE("allocations are aligned for their type", "[clause:usm-default-alignment]") {
  struct alignas(1024) strict {
    char byte;
  };
  const sycl::queue queue;
  vector<void*> blocks;
  for (int round = 0; round < 8; ++round)
    for (const alloc kind : supported_kinds()) {
      CHECK(is_aligned(blocks.emplace_back(sycl::malloc(33, queue, kind)),
                       alignof(std::max_align_t)));
      CHECK(is_aligned(blocks.emplace_back(sycl::malloc<strict>(1, queue, kind)), 1024));
      CHECK(is_aligned(blocks.emplace_back(sycl::aligned_alloc<strict>(8, 1, queue, kind)), 1024));
    }
  for (void* block : blocks) {
    CHECK(block != nullptr);
    sycl::free(block, queue);
  }
}

TEST_CASE("a requested alignment is met or refused", "[clause:usm-requested-alignment]") {
  const sycl::queue queue;
  for (const alloc kind : supported_kinds()) {
    for (std::size_t alignment = 1; alignment <= 1U << 20; alignment *= 4) {
      CAPTURE(kind, alignment);
      void* const block = sycl::aligned_alloc(alignment, 24, queue, kind);
      CHECK(is_aligned(block, alignment));
      if (alignment <= alignof(std::max_align_t)) CHECK(block != nullptr);
      sycl::free(block, queue);
    }
    CHECK(sycl::aligned_alloc(48, 96, queue, kind) == nullptr);
    CHECK(sycl::aligned_alloc<std::int64_t>(3, 1, queue, kind) == nullptr);
  }
}

TEST_CASE("an impossible allocation is null", "[clause:usm-exhausted]") {
  const sycl::queue queue;
  for (const alloc kind : supported_kinds()) {
    CHECK(sycl::malloc(most, queue, kind) == nullptr);
    CHECK(sycl::aligned_alloc(4096, most - 100, queue, kind) == nullptr);
    CHECK(sycl::malloc<int>(most / sizeof(int) + 2, queue, kind) == nullptr);
  }
}

TEST_CASE("empty allocations and null can be freed",
          "[clause:usm-zero-size][clause:usm-free-null]") {
  const sycl::queue queue;
  for (const alloc kind : supported_kinds())
    CHECK_NOTHROW(sycl::free(sycl::malloc(0, queue, kind), queue));
  CHECK_NOTHROW(sycl::free(nullptr, queue));
  CHECK_NOTHROW(sycl::free(nullptr, queue.get_context()));
}

TEST_CASE("each kind of memory follows its aspect", "[clause:usm-aspect-required]") {
  const sycl::queue queue;
  const auto check = [](alloc kind, auto attempt) {
    if (is_supported(kind))
      CHECK_NOTHROW(attempt());
    else
      CHECK_ERRC(feature_not_supported, attempt());
  };
  for (const alloc kind : {alloc::device, alloc::host, alloc::shared})
    check(kind, [&] { sycl::free(sycl::malloc(8, queue, kind), queue); });
  check(alloc::host, [&] { return sycl::usm_allocator<int, alloc::host>(queue); });
  check(alloc::shared, [&] { return sycl::usm_allocator<int, alloc::shared>(queue); });
}

TEST_CASE("only live allocations of the context are known",
          "[clause:usm-free][clause:usm-pointer-type-unknown][clause:usm-pointer-device-unknown]") {
  const sycl::queue queue;
  const auto check_unknown = [](const void* address, const sycl::context& context) {
    CHECK(sycl::get_pointer_type(address, context) == alloc::unknown);
    CHECK_ERRC(invalid, sycl::get_pointer_device(address, context));
  };
  const int on_stack = 0;
  check_unknown(&on_stack, queue.get_context());
  check_unknown(nullptr, queue.get_context());
  for (const alloc kind : supported_kinds()) {
    char* const block = sycl::malloc<char>(4096, queue, kind);
    check_unknown(block, sycl::context());
    check_unknown(block + 4096, queue.get_context());
    sycl::free(block, sycl::queue(queue.get_context(), queue.get_device()));
    check_unknown(block, queue.get_context());
  }
}

TEST_CASE("a container lives in aligned USM",
          "[clause:usm-allocator-container][clause:usm-allocator-alignment]") {
  if (is_supported(alloc::shared)) check_allocator<alloc::shared>();
  SKIP_UNLESS_ASPECT(sycl::device(), usm_host_allocations);
  check_allocator<alloc::host>();
}

TEST_CASE("allocators are equal when they are interchangeable", "[clause:usm-allocator-equality]") {
  const sycl::queue queue, elsewhere{sycl::context(), sycl::device()};
  SKIP_UNLESS_ASPECT(queue.get_device(), usm_shared_allocations);
  const sycl::usm_allocator<int, alloc::shared> allocator(queue);
  CHECK(allocator ==
        sycl::usm_allocator<char, alloc::shared>(queue.get_context(), queue.get_device()));
  CHECK(allocator != sycl::usm_allocator<int, alloc::shared>(elsewhere));
  CHECK(allocator != sycl::usm_allocator<int, alloc::shared, 64>(queue));
  if (is_supported(alloc::host)) CHECK(allocator != sycl::usm_allocator<int, alloc::host>(queue));
}

TEST_CASE("the allocator travels with its container", "[clause:usm-allocator-propagates]") {
  using allocator = sycl::usm_allocator<int, alloc::shared>;
  using traits = std::allocator_traits<allocator>;
  STATIC_CHECK_FALSE(std::is_default_constructible_v<allocator>);
  STATIC_CHECK(traits::propagate_on_container_copy_assignment::value);
  STATIC_CHECK(traits::propagate_on_container_move_assignment::value);
  STATIC_CHECK(traits::propagate_on_container_swap::value);

  const sycl::queue queue, elsewhere{sycl::context(), sycl::device()};
  SKIP_UNLESS_ASPECT(queue.get_device(), usm_shared_allocations);
  vector<int, allocator> source(2, allocator(queue)), target(1, allocator(elsewhere));
  target = std::move(source);
  CHECK(sycl::get_pointer_type(target.data(), queue.get_context()) == alloc::shared);
  source.assign(3, 7); // NOLINT(bugprone-use-after-move): its allocator must still work.
  CHECK(sycl::get_pointer_type(source.data(), queue.get_context()) == alloc::shared);
}

TEST_CASE("an exhausted allocator throws", "[clause:usm-allocator-exhausted]") {
  const sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), usm_shared_allocations);
  CHECK_ERRC(memory_allocation,
             sycl::usm_allocator<int, alloc::shared>(queue).allocate(most / sizeof(int)));
}
