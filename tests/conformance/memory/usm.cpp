#include "support/aspects.hpp"
#include "support/commands.hpp"
#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"
#include "usm_support.hpp"

#include <algorithm>
#include <atomic>
#include <optional>
#include <set>
#include <thread>

using namespace support;
using namespace usm_support;
using std::vector;

namespace {

/// Calls `use` on the result of each function that allocates `count` elements of `T` of one kind
/// for `queue`, and then frees them all. An `alignment` picks the functions that take one.
template <class T>
void with_each_form(const sycl::queue& queue, alloc kind, std::optional<std::size_t> alignment,
                    std::size_t count, const auto& use, const auto&... properties) {
  vector<void*> blocks;
  const auto allocate = [&](const auto& host_owner, const auto&... owner) {
    if (alignment) {
      const std::size_t a = *alignment;
      blocks.push_back(sycl::aligned_alloc<T>(a, count, owner..., kind, properties...));
      blocks.push_back(
          kind == alloc::device ? sycl::aligned_alloc_device<T>(a, count, owner..., properties...)
          : kind == alloc::host ? sycl::aligned_alloc_host<T>(a, count, host_owner, properties...)
                                : sycl::aligned_alloc_shared<T>(a, count, owner..., properties...));
    } else {
      blocks.push_back(sycl::malloc<T>(count, owner..., kind, properties...));
      blocks.push_back(
          kind == alloc::device ? sycl::malloc_device<T>(count, owner..., properties...)
          : kind == alloc::host ? sycl::malloc_host<T>(count, host_owner, properties...)
                                : sycl::malloc_shared<T>(count, owner..., properties...));
    }
  };
  allocate(queue, queue);
  allocate(queue.get_context(), queue.get_device(), queue.get_context());
  for (void* block : blocks) use(block);
  for (void* block : blocks) sycl::free(block, queue);
}

void check_null(const void* block) { CHECK(block == nullptr); }

} // namespace

TEST_CASE("each kind of memory can be had where its aspect says", "[clause:usm-kinds]") {
  STATIC_CHECK(std::is_enum_v<decltype(alloc::unknown)>);
  CHECK(std::set{alloc::host, alloc::device, alloc::shared, alloc::unknown}.size() == 4);
  sycl::queue queue{sycl::property::queue::in_order()};
  for (const alloc kind : supported_kinds()) {
    int* const data = sycl::malloc<int>(1, queue, kind);
    int seen = 0;
    queue.fill(data, 3, 1);
    double_each(queue, data, 1);
    queue.copy(data, &seen, 1).wait();
    CHECK(seen == 6);
    if (kind != alloc::device) CHECK(*data == 6);
    sycl::free(data, queue);
  }
}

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
  with_each_form<int>(queue, alloc::host, {}, 2,
                      [&](void* data) { check_turns(queue, static_cast<int*>(data)); });
}

TEST_CASE("the host and a kernel share shared memory", "[clause:usm-shared-memory]") {
  sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), usm_shared_allocations);
  with_each_form<int>(queue, alloc::shared, {}, 2,
                      [&](void* data) { check_turns(queue, static_cast<int*>(data)); });
}

TEST_CASE("a kernel uses ordinary memory if the device can", "[clause:usm-system-memory]") {
  sycl::queue queue;
  SKIP_UNLESS_ASPECT(queue.get_device(), usm_system_allocations);
  check_turns(queue, vector<int>(2).data());
}

TEST_CASE("the host and a running kernel count together", "[clause:usm-concurrent-access]") {
  constexpr int rounds = 20000;
  constexpr auto scope = sycl::memory_scope::system;
  sycl::queue queue;
  const sycl::device device = queue.get_device();
  vector<alloc> kinds;
  if (device.has(sycl::aspect::usm_atomic_host_allocations)) kinds.push_back(alloc::host);
  if (device.has(sycl::aspect::usm_atomic_shared_allocations)) kinds.push_back(alloc::shared);
  const auto scopes = device.get_info<sycl::info::device::atomic_memory_scope_capabilities>();
  if (kinds.empty() || std::count(scopes.begin(), scopes.end(), scope) == 0)
    SKIP("the device shares no atomics with the host");
  for (const alloc kind : kinds) {
    int* const sum = sycl::malloc<int>(1, queue, kind);
    *sum = 0;
    const sycl::event counting = queue.single_task([=] {
      const sycl::atomic_ref<int, sycl::memory_order::relaxed, scope> shared(*sum);
      for (int round = 0; round < rounds; ++round) ++shared;
    });
    int own = 0;
    for (; own < rounds || (own < 1 << 28 && !is_complete(counting)); ++own)
      ++std::atomic_ref(*sum);
    queue.wait();
    CHECK(*sum == rounds + own);
    sycl::free(sum, queue);
  }
}

TEST_CASE("a host task reaches the memory of another context", "[clause:usm-host-task-any-queue]") {
  const sycl::device device;
  const sycl::context owner(device);
  sycl::queue elsewhere(sycl::context(device), device);
  for (const alloc kind : supported_kinds({alloc::host, alloc::shared})) {
    int* const data = sycl::malloc<int>(1, device, owner, kind);
    *data = 1;
    run_on_host(elsewhere, [=] { *data += 2; }).wait();
    CHECK(*data == 3);
    sycl::free(data, owner);
  }
}

TEST_CASE("a kernel follows a stored pointer", "[clause:usm-indirect-pointer]") {
  sycl::queue queue;
  device_array<int> values(queue, vector{5, 6});
  const device_array<int*> table(queue, 1, values.data() + 1);
  queue.single_task([entries = table.data()] { *entries[0] += 10; });
  CHECK(values.read() == vector{5, 16});
}

TEST_CASE("allocations do not overlap", "[clause:usm-distinct-addresses]") {
  constexpr std::size_t bytes = 1000;
  const sycl::device device;
  const sycl::context own(device), other(device);
  const auto check_apart = [&](const vector<alloc>& kinds, const vector<sycl::context>& contexts) {
    vector<char> ordinary(bytes);
    vector addresses{reinterpret_cast<std::uintptr_t>(ordinary.data())};
    vector<std::pair<void*, sycl::context>> blocks;
    for (const sycl::context& context : contexts)
      for (const alloc kind : kinds)
        if (is_supported(kind))
          blocks.emplace_back(sycl::malloc(bytes, device, context, kind), context);
    for (const auto& block : blocks)
      addresses.push_back(reinterpret_cast<std::uintptr_t>(block.first));
    std::sort(addresses.begin(), addresses.end());
    for (std::size_t i = 1; i < addresses.size(); ++i)
      CHECK(addresses[i] - addresses[i - 1] >= bytes);
    for (const auto& [block, context] : blocks) sycl::free(block, context);
  };
  check_apart(supported_kinds(), {own, own, own});
  check_apart({alloc::host, alloc::shared}, {own, other, own, other});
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
    if (is_supported(alloc::device))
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
  STATIC_CHECK(std::is_same_v<decltype(sycl::malloc_host(1, queue)), void*>);
  STATIC_CHECK(std::is_same_v<decltype(sycl::malloc_host<int>(1, queue)), int*>);
  check_forms(queue, queue);
  check_forms(context, device, context);
}

TEST_CASE("each function for one kind of memory gives that kind",
          "[clause:usm-device-memory][clause:usm-host-memory][clause:usm-shared-memory]") {
  const sycl::queue queue;
  for (const alloc kind : supported_kinds()) {
    const auto check = [&](const void* block) {
      CHECK(sycl::get_pointer_type(block, queue.get_context()) == kind);
    };
    with_each_form<int>(queue, kind, {}, 2, check);
    with_each_form<int>(queue, kind, alignof(int), 2, check);
    void* const large = sycl::malloc(std::size_t{1} << 24, queue, kind);
    check(large);
    sycl::free(large, queue);
  }
}

TEST_CASE("each allocation function takes properties", "[clause:usm-allocation-properties]") {
  const sycl::queue queue;
  const sycl::property_list none;
  const auto check = [&](const vector<void*>& blocks) {
    for (void* block : blocks) {
      CHECK(block != nullptr);
      sycl::free(block, queue);
    }
  };
  for (const alloc kind : supported_kinds()) {
    const auto check_one = [](const void* block) { CHECK(block != nullptr); };
    with_each_form<int>(queue, kind, {}, 2, check_one, none);
    with_each_form<int>(queue, kind, alignof(int), 2, check_one, none);
    check({sycl::malloc(8, queue, kind, none), sycl::aligned_alloc<int>(8, 2, queue, kind, none)});
    if (kind == alloc::device)
      check({sycl::malloc_device(8, queue, none), sycl::aligned_alloc_device(8, 8, queue, none)});
    if (kind == alloc::host)
      check({sycl::malloc_host(8, queue, none), sycl::aligned_alloc_host(8, 8, queue, none)});
    if (kind == alloc::shared)
      check({sycl::malloc_shared(8, queue, none), sycl::aligned_alloc_shared(8, 8, queue, none)});
  }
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
      with_each_form<strict>(queue, kind, {}, 1,
                             [](const void* block) { CHECK(is_aligned(block, 1024)); });
    }
  for (void* block : blocks) {
    CHECK(block != nullptr);
    sycl::free(block, queue);
  }
}

TEST_CASE("a requested alignment is met or refused", "[clause:usm-requested-alignment]") {
  struct alignas(1024) strict {
    char byte;
  };
  const sycl::queue queue;
  vector<void*> blocks;
  for (const alloc kind : supported_kinds())
    for (std::size_t alignment = 1; alignment <= 1U << 20; alignment *= 4) {
      CAPTURE(kind, alignment);
      CHECK(is_aligned(blocks.emplace_back(sycl::aligned_alloc(alignment, 40, queue, kind)),
                       std::max(alignment, alignof(std::max_align_t))));
      CHECK(is_aligned(blocks.emplace_back(sycl::aligned_alloc<strict>(alignment, 1, queue, kind)),
                       std::max(alignment, alignof(strict))));
      with_each_form<int>(queue, kind, alignment, 10,
                          [&](const void* block) { CHECK(is_aligned(block, alignment)); });
    }
  constexpr std::size_t large = std::size_t{1} << 24;
  for (const alloc kind : supported_kinds())
    CHECK(is_aligned(blocks.emplace_back(sycl::aligned_alloc(large, large, queue, kind)), large));
  for (void* block : blocks) sycl::free(block, queue);
}

TEST_CASE("an alignment is zero or a power of two", "[clause:usm-supported-alignments]") {
  const sycl::queue queue;
  for (const alloc kind : supported_kinds()) {
    for (const std::size_t alignment : {0, 1, 2, 4, 8, 16, 32, 64, 128}) {
      void* const block = sycl::aligned_alloc(alignment, 24, queue, kind);
      CHECK(block != nullptr);
      sycl::free(block, queue);
    }
    CHECK(sycl::aligned_alloc(48, 96, queue, kind) == nullptr);
    CHECK(sycl::aligned_alloc<std::int64_t>(3, 1, queue, kind) == nullptr);
    with_each_form<int>(queue, kind, 129, 1, check_null);
  }
}

TEST_CASE("an impossible allocation is null", "[clause:usm-exhausted]") {
  const sycl::queue queue;
  for (const alloc kind : supported_kinds()) {
    CHECK(sycl::malloc(most, queue, kind) == nullptr);
    CHECK(sycl::aligned_alloc(4096, most - 100, queue, kind) == nullptr);
    with_each_form<char>(queue, kind, {}, most / 2, check_null);
    with_each_form<char>(queue, kind, 64, most / 2, check_null);
  }
}

TEST_CASE("a count that overflows gives null", "[clause:usm-count-overflow]") {
  const sycl::queue queue;
  constexpr std::size_t count = most / sizeof(int) + 2; // Its bytes wrap round to one element's.
  for (const alloc kind : supported_kinds()) {
    with_each_form<int>(queue, kind, {}, count, check_null);
    with_each_form<int>(queue, kind, 64, count, check_null);
  }
}

TEST_CASE("an allocation of no bytes, or of too many for the device, is null",
          "[clause:usm-zero-size-null][clause:usm-size-limit]") {
  const sycl::queue queue;
  const sycl::device first = queue.get_context().get_devices().front();
  for (const alloc kind : supported_kinds()) {
    const sycl::device limiting = kind == alloc::host ? first : queue.get_device();
    const auto limit = limiting.get_info<sycl::info::device::max_mem_alloc_size>();
    CHECK(sycl::malloc(limit + 1, queue, kind) == nullptr);
    CHECK(sycl::malloc(0, queue, kind) == nullptr);
    with_each_form<int>(queue, kind, {}, 0, check_null);
    with_each_form<int>(queue, kind, 64, 0, check_null);
  }
}

TEST_CASE("empty allocations and null can be freed",
          "[clause:usm-zero-size][clause:usm-free-null]") {
  const sycl::queue queue;
  for (const alloc kind : supported_kinds()) {
    CHECK_NOTHROW(sycl::free(sycl::malloc(0, queue, kind), queue));
    CHECK_NOTHROW(sycl::free(sycl::malloc<int>(0, queue, kind), queue));
  }
  CHECK_NOTHROW(sycl::free(nullptr, queue));
  CHECK_NOTHROW(sycl::free(nullptr, queue.get_context()));
}

TEST_CASE("memory of no kind cannot be allocated", "[clause:usm-kind-unknown]") {
  const sycl::queue queue;
  CHECK_ERRC(feature_not_supported, sycl::malloc(8, queue, alloc::unknown));
  CHECK_ERRC(feature_not_supported, sycl::aligned_alloc<int>(64, 1, queue, alloc::unknown));
}

TEST_CASE("each kind of memory follows its aspect", "[clause:usm-aspect-required]") {
  const sycl::device device;
  const sycl::queue queue(sycl::context(device), device);
  const auto check = [](alloc kind, auto attempt) {
    if (is_supported(kind))
      CHECK_NOTHROW(attempt());
    else
      CHECK_ERRC(feature_not_supported, attempt());
  };
  for (const alloc kind : {alloc::device, alloc::host, alloc::shared})
    check(kind, [&] { sycl::free(sycl::malloc(8, queue, kind), queue); });
  check(alloc::device, [&] { sycl::free(sycl::malloc_device(8, queue), queue); });
  check(alloc::host, [&] { sycl::free(sycl::aligned_alloc_host<int>(8, 1, queue), queue); });
  check(alloc::shared, [&] { sycl::free(sycl::malloc_shared<int>(1, queue), queue); });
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

    void* const other = sycl::malloc(1, queue, kind);
    sycl::free(other, queue.get_context());
    check_unknown(other, queue.get_context());
  }
}

TEST_CASE("memory that one thread frees is whole for the next", "[clause:usm-free-synchronizes]") {
  constexpr int count = 64;
  const sycl::queue queue;
  const alloc kind = supported_kinds({alloc::host, alloc::shared}).front();
  std::atomic<int> spoilt{0};
  const auto churn = [&](int mark) {
    for (int round = 0; round < 200; ++round) {
      int* const data = sycl::malloc<int>(count, queue, kind);
      std::fill_n(data, count, mark);
      std::this_thread::yield();
      if (std::count(data, data + count, mark) != count) ++spoilt;
      sycl::free(data, queue);
    }
  };
  std::thread other(churn, 1);
  churn(2);
  other.join();
  CHECK(spoilt == 0);
}

TEST_CASE("free returns while a command is pending", "[clause:usm-free-does-not-wait]") {
  sycl::queue queue;
  gate held;
  const sycl::event pending = held.hold(queue);
  for (const alloc kind : supported_kinds()) sycl::free(sycl::malloc(8, queue, kind), queue);
  CHECK_FALSE(is_complete(pending));
}
