// What backend/interface.hpp promises, checked on the target's back end with no scheduler between.
// The stand-in for CUDA's driver can run only those that are tagged [no-kernel].

#include "core/plan/queue.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <numeric>
#include <thread>

namespace {

namespace backend = refsycl::backend;
namespace core = refsycl::core;
using sycl::usm::alloc;

template <class T>
using values = std::vector<T>;

struct subject {
  sycl::queue queue;
  core::queue& core_queue = *sycl::detail::handle_access::core(queue);
  backend::context& context = core_queue.channel->context->driver();
  backend::device& device = core_queue.channel->device.driver;
  std::vector<void*> allocations;
  std::unique_ptr<backend::channel> channel = context.open_channel(device, false);

  ~subject() {
    finish(*channel, channel->marker({}));
    for (void* memory : allocations) context.release(memory);
  }

  static void finish(backend::channel& owner, const backend::event_ptr& event) {
    owner.flush();
    event->wait();
  }

  template <class T>
  T* zeros(std::size_t count, std::size_t alignment = alignof(T)) {
    void* const memory = context.allocate(alloc::device, &device, count * sizeof(T), alignment);
    REQUIRE(memory != nullptr);
    allocations.push_back(memory);
    constexpr std::byte zero{};
    finish(*channel, channel->fill(memory, {&zero, 1}, count * sizeof(T), {}));
    return static_cast<T*>(memory);
  }

  template <class T>
  values<T> read(const T* memory, std::size_t count, backend::wait_list waits = {}) {
    values<T> result(count);
    finish(*channel, channel->copy(result.data(), memory, count * sizeof(T), waits));
    return result;
  }

  /// A launch, with the command group that keeps its arguments.
  struct prepared {
    core::command_group group;
    const backend::launch& launch() const { return std::get<backend::launch>(group.work.steps[0]); }
  };

  template <class Shape, class Function>
  prepared prepare(Shape shape, const Function& function, std::size_t local_bytes = 0) {
    prepared result{core::command_group{core_queue}};
    result.group.local_memory = local_bytes;
    sycl::detail::submit_parallel_for<sycl::detail::unnamed_kernel>(result.group, shape, function);
    result.group.seal();
    return result;
  }

  /// Adds `amount` to each of `count` values.
  prepared add(int* data, std::size_t count, int amount) {
    return prepare(sycl::range{count}, [=](sycl::id<1> i) { data[i] += amount; });
  }
};

} // namespace

TEST_CASE_METHOD(subject, "a device states limits that core can divide by", "[no-kernel]") {
  const auto& about = device.properties();
  CHECK_FALSE(about.name.empty());
  CHECK(about.max_compute_units > 0);
  CHECK(about.mem_base_addr_align >= 8);
  CHECK(about.max_mem_alloc_size <= about.global_mem_size);
  CHECK(std::ranges::min(about.max_work_groups) > 0);
  CHECK(std::ranges::min(about.max_work_item_sizes) > 0);
  REQUIRE_FALSE(about.sub_group_sizes.empty());
  CHECK(std::ranges::min(about.sub_group_sizes) > 0);
}

TEST_CASE_METHOD(subject, "an allocation has any alignment, and all of its bytes", "[no-kernel]") {
  for (const std::size_t alignment : {1, 64, 256, 4096, 1 << 21}) {
    const auto* const memory = zeros<char>(1000, alignment);
    CHECK(reinterpret_cast<std::uintptr_t>(memory) % alignment == 0);
    CHECK(read(memory, 1000) == values<char>(1000));
  }
}

TEST_CASE_METHOD(subject, "an allocation that cannot be met is null", "[no-kernel]") {
  CHECK(context.allocate(alloc::device, &device, SIZE_MAX / 4, 1) == nullptr);
  CHECK(context.allocate(alloc::device, &device, SIZE_MAX - 8, 4096) == nullptr);
}

TEST_CASE_METHOD(subject, "the host and a kernel share each kind of memory that the aspects name") {
  for (const auto kind : {alloc::host, alloc::shared}) {
    if (!queue.get_device().has(kind == alloc::host ? sycl::aspect::usm_host_allocations
                                                    : sycl::aspect::usm_shared_allocations))
      continue;
    auto* const value = static_cast<int*>(allocations.emplace_back(
        context.allocate(kind, kind == alloc::host ? nullptr : &device, sizeof(int), sizeof(int))));
    *value = 40;
    finish(*channel, channel->launch(add(value, 1, 2).launch(), {}));
    CHECK(*value == 42);
  }
  CHECK(queue.get_device().has(sycl::aspect::usm_device_allocations));
}

TEST_CASE_METHOD(subject, "copies run in order, between any memories and at any offsets",
                 "[no-kernel]") {
  values<char> source(100), relay(100), result(100);
  std::iota(source.begin(), source.end(), 1);
  auto* const first = zeros<char>(300);
  auto* const second = zeros<char>(300);
  channel->copy(first + 3, source.data(), 100, {});
  channel->copy(first + 151, first + 3, 100, {});
  channel->copy(second + 7, first + 151, 100, {});
  channel->copy(relay.data(), second + 7, 100, {});
  finish(*channel, channel->copy(result.data(), relay.data(), 100, {}));
  CHECK(result == source);
}

TEST_CASE_METHOD(subject, "a fill takes each size of pattern, and stays within its bytes",
                 "[no-kernel]") {
  const std::size_t largest = device.largest_fill_pattern();
  values<std::byte> pattern(largest);
  for (std::size_t i = 0; i < largest; ++i) pattern[i] = static_cast<std::byte>(i % 255 + 1);
  for (std::size_t size = 1; size <= std::min<std::size_t>(largest, 4096); size *= 2) {
    auto* const memory = zeros<std::byte>(5 * size, size);
    channel->fill(memory + size, std::span{pattern}.first(size), 3 * size, {});
    values<std::byte> expected(5 * size);
    for (std::size_t i = size; i < 4 * size; ++i) expected[i] = pattern[i % size];
    CHECK(read(memory, 5 * size) == expected);
  }
}

TEST_CASE_METHOD(subject, "a range kernel visits each point once, whatever the shape") {
  for (const sycl::range<3> shape : {sycl::range{1, 1, 1}, {1, 1, 1009}, {3, 67, 5}, {257, 2, 1}}) {
    auto* const visits = zeros<int>(shape.size() + 1);
    const auto work = prepare(shape, [=](sycl::item<3> item) { ++visits[item.get_linear_id()]; });
    channel->launch(work.launch(), {});
    values<int> expected(shape.size(), 1);
    expected.push_back(0);
    CHECK(read(visits, expected.size()) == expected);
  }
}

TEST_CASE_METHOD(subject, "each work-group has the local memory of its launch") {
  auto* const out = zeros<int>(8);
  const auto work = prepare(
      sycl::nd_range<1>{8, 4},
      [=](sycl::nd_item<1> item) {
        auto* const local = reinterpret_cast<int*>(sycl::detail::local_memory());
        local[1024 * item.get_local_id(0)] = static_cast<int>(item.get_global_id(0));
        sycl::group_barrier(item.get_group());
        out[item.get_global_id(0)] = local[1024 * (3 - item.get_local_id(0))];
      },
      4096 * sizeof(int));
  CHECK(work.launch().kernel.limits().work_group_size >= 4);
  channel->launch(work.launch(), {});
  CHECK(read(out, 8) == values<int>{3, 2, 1, 0, 7, 6, 5, 4});
}

TEST_CASE_METHOD(subject,
                 "launches in flight keep their own bodies, even past the argument limit") {
  auto* const out = zeros<int>(8);
  std::vector<prepared> launches;
  for (int i = 0; i < 8; ++i) {
    std::array<int, 2000> table{};
    table.back() = i;
    launches.push_back(
        prepare(sycl::range{1}, [=](sycl::id<1> zero) { out[i] = table[1999 - zero[0]]; }));
    channel->launch(launches.back().launch(), {});
  }
  CHECK(read(out, 8) == values<int>{0, 1, 2, 3, 4, 5, 6, 7});
}

TEST_CASE_METHOD(subject, "a plain kernel takes the device's largest work-group") {
  const std::size_t size =
      std::min(device.properties().max_work_group_size, device.properties().max_work_item_sizes[0]);
  auto* const out = zeros<int>(size);
  const auto work = prepare(sycl::nd_range<1>{size, size},
                            [=](sycl::nd_item<1> item) { out[item.get_local_id(0)] = 1; });
  channel->launch(work.launch(), {});
  CHECK(read(out, size) == values<int>(size, 1));
}

TEST_CASE_METHOD(subject, "a kernel reaches memory that was allocated after its first launch") {
  for (int round = 1; round <= 3; ++round) {
    auto* const data = zeros<int>(4);
    const auto work = add(data, 4, round);
    channel->launch(work.launch(), {});
    // Unrelated memory is released while the kernel may be running.
    for (const std::size_t bytes : {64, 1 << 20})
      context.release(context.allocate(alloc::device, &device, bytes, 1));
    CHECK(read(data, 4) == values<int>(4, round));
    context.release(data);
    allocations.pop_back();
  }
}

TEST_CASE_METHOD(subject, "a command waits for the events of another channel") {
  constexpr std::size_t count = 1 << 16;
  auto* const data = zeros<int>(count);
  const auto other = context.open_channel(device, false);
  const auto work = add(data, count, 1);
  backend::event_ptr last = channel->marker({});
  channel->flush();
  for (int turn = 0; turn < 40; ++turn) {
    backend::channel& next = turn % 2 == 0 ? *other : *channel;
    const backend::event_ptr before = turn % 4 < 2 ? next.marker({&last, 1}) : last;
    last = next.launch(work.launch(), {&before, 1});
    next.flush();
  }
  CHECK(read(data, count, {&last, 1}) == values<int>(count, 40));
  CHECK(last->poll() == sycl::info::event_command_status::complete);
}

TEST_CASE_METHOD(subject, "threads launch one kernel at once, each on a channel of its own") {
  constexpr int threads = 4, rounds = 200;
  auto* const data = zeros<int>(threads);
  {
    std::vector<std::jthread> workers;
    workers.reserve(threads);
    for (int i = 0; i < threads; ++i) {
      workers.emplace_back([this, work = add(data + i, 1, i + 1)] {
        const auto own = context.open_channel(device, false);
        for (int round = 0; round < rounds; ++round) own->launch(work.launch(), {});
        finish(*own, own->marker({}));
      });
    }
  }
  CHECK(read(data, threads) == values<int>{rounds, 2 * rounds, 3 * rounds, 4 * rounds});
}

TEST_CASE_METHOD(subject, "profiling times are the host's, and follow the order of a channel") {
  constexpr std::size_t count = 1 << 20;
  const auto work = add(zeros<int>(count), count, 1);
  const auto timed = context.open_channel(device, true);
  const std::uint64_t before = refsycl::now();
  const auto first = timed->launch(work.launch(), {});
  const auto second = timed->launch(work.launch(), {});
  finish(*timed, second);
  first->wait();
  const auto late = second->times(), early = first->times();
  const values<std::uint64_t> times{before,     early.start, early.end,
                                    late.start, late.end,    refsycl::now()};
  CAPTURE(times);
  CHECK(std::ranges::is_sorted(times));
  CHECK(early.start < early.end);
}

TEST_CASE_METHOD(subject, "an event may outlive its channel and its context", "[no-kernel]") {
  backend::event_ptr survivor;
  {
    backend::device* const only = &device;
    const auto own = core_queue.channel->device.platform.driver->create_context({&only, 1});
    const auto brief = own->open_channel(device, false);
    survivor = brief->marker({});
    finish(*brief, survivor);
    CHECK(survivor->poll() == sycl::info::event_command_status::complete);
  }
  CHECK_NOTHROW(survivor.reset());
}
