// The memory model where local memory and barriers take part.

#include "conformance/models/litmus.hpp"

using namespace litmus;
using enum sycl::memory_order;

namespace {

constexpr std::size_t groups = 32;

std::size_t group_size(const sycl::queue& queue) {
  const std::size_t most = queue.get_device().get_info<sycl::info::device::max_work_group_size>();
  if (most < 2) SKIP("the device has no work-group of two work-items");
  return std::min<std::size_t>(32, most - most % 2);
}

/// Calls `body(item, in_local, in_global)` with the work-group's two arrays of fresh trials, each
/// with one for every work-item. Gives those in global memory.
template <class Body>
std::vector<trial> in_both_spaces(sycl::queue& queue, Body body) {
  const std::size_t size = group_size(queue);
  support::device_array<trial> trials(queue, groups * size);
  queue.submit([&](sycl::handler& cgh) {
    const sycl::local_accessor<trial> local(size, cgh);
    cgh.parallel_for(sycl::nd_range<1>(groups * size, size),
                     [=, all = trials.data()](sycl::nd_item<1> item) {
                       local[item.get_local_id()] = trial{};
                       sycl::group_barrier(item.get_group());
                       body(item, &local[0], all + item.get_group(0) * size);
                     });
  });
  return trials.read();
}

/// Each work-item sends to its mirror image in the work-group and receives from it, with the flag
/// in one address space and the data in the other. Half of the groups have them each way round.
template <class Send, class Receive>
void check_messages_across_spaces(needs orders, Send send, Receive receive) {
  sycl::queue queue;
  if (!supports(queue.get_device(), orders, memory_scope::work_group))
    SKIP("the device lacks the memory orders of this pattern");
  const auto trials =
      in_both_spaces(queue, [=](sycl::nd_item<1> item, trial* local, trial* global) {
        const std::size_t self = item.get_local_id(0), other = item.get_local_range(0) - 1 - self;
        trial* const flags = item.get_group(0) % 2 == 0 ? local : global;
        trial* const payloads = item.get_group(0) % 2 == 0 ? global : local;
        const operations atomic{memory_scope::work_group};
        payloads[other].data = 42;
        send(flags[other].x, atomic);
        global[self].seen[0] = receive(flags[self].x, atomic);
        if (global[self].seen[0] != 0) global[self].seen[1] = payloads[self].data;
      });
  CHECK(std::ranges::count_if(trials, is_stale) == 0);
}

} // namespace

TEST_CASE("Message passing: a flag in one address space guards data in the other",
          "[clause:consistency-one-relation]") {
  check_messages_across_spaces(
      {.atomics = acq_rel}, [](int& flag, operations atomic) { atomic.store(flag, 1, release); },
      [](int& flag, operations atomic) { return atomic.load(flag, acquire); });
}

TEST_CASE("Message passing: a fence orders both address spaces",
          "[clause:consistency-one-relation][clause:atomic-fence-orders]") {
  check_messages_across_spaces(
      {.fences = acq_rel},
      [](int& flag, operations atomic) {
        atomic.fence(release);
        atomic.store(flag, 1);
      },
      [](int& flag, operations atomic) {
        const int seen = atomic.load(flag);
        atomic.fence(acquire);
        return seen;
      });
}

TEST_CASE("A barrier orders plain accesses to both address spaces",
          "[clause:model-barrier-consistency][clause:barrier-is-fence]") {
  sycl::queue queue;
  const auto trials = in_both_spaces(queue, [](sycl::nd_item<1> item, trial* local, trial* global) {
    const std::size_t self = item.get_local_id(0), other = item.get_local_range(0) - 1 - self;
    for (int round = 1; round <= 4; ++round) {
      local[other].data = global[other].data = round;
      sycl::group_barrier(item.get_group());
      global[self].seen[0] += local[self].data;
      global[self].seen[1] += global[self].data;
      sycl::group_barrier(item.get_group());
    }
  });
  CHECK(std::ranges::all_of(trials,
                            [](const trial& t) { return t.seen[0] == 10 && t.seen[1] == 10; }));
}

TEST_CASE("A sub-group's barrier does the same for its members",
          "[clause:model-barrier-consistency][clause:model-sub-groups]") {
  sycl::queue queue;
  const auto trials = in_both_spaces(queue, [](sycl::nd_item<1> item, trial* local, trial* global) {
    const sycl::sub_group team = item.get_sub_group();
    const std::size_t shared = team.get_group_linear_id(), self = item.get_local_id(0);
    if (team.get_local_linear_id() + 1 == team.get_local_linear_range())
      local[shared].data = global[shared].data = 42;
    sycl::group_barrier(team);
    global[self].seen[0] = local[shared].data;
    global[self].seen[1] = global[shared].data;
  });
  CHECK(std::ranges::all_of(trials,
                            [](const trial& t) { return t.seen[0] == 42 && t.seen[1] == 42; }));
}

TEST_CASE("Message passing: barriers serve as the fences between two work-groups",
          "[clause:barrier-is-fence][clause:consistency-between-groups]") {
  sycl::queue queue;
  if (!supports(queue.get_device(), {.fences = acq_rel}, memory_scope::device))
    SKIP("the device has no fence of device scope");
  const std::size_t size = group_size(queue), count = groups * size;
  support::device_array<trial> trials(queue, count);
  queue.parallel_for(sycl::nd_range<1>(count, size), [=, t = trials.data()](sycl::nd_item<1> item) {
    const std::size_t self = item.get_global_id(0), other = count - 1 - self;
    const operations atomic{memory_scope::device};
    t[other].data = 42;
    sycl::group_barrier(item.get_group(), memory_scope::device);
    atomic.store(t[other].x, 1);
    t[self].seen[0] = atomic.load(t[self].x);
    sycl::group_barrier(item.get_group(), memory_scope::device);
    if (t[self].seen[0] != 0) t[self].seen[1] = t[self].data;
  });
  CHECK(std::ranges::count_if(trials.read(), is_stale) == 0);
}

TEST_CASE("A scope that is wider than local memory acts as the work-group's",
          "[clause:memory-scope-narrowed]") {
  sycl::queue queue;
  const int size = static_cast<int>(group_size(queue));
  for (const memory_scope wide :
       {memory_scope::work_group, memory_scope::device, memory_scope::system}) {
    if (!supports(queue.get_device(), {}, wide)) continue;
    CAPTURE(wide);
    const auto trials = in_both_spaces(queue, [=](sycl::nd_item<1> item, trial* local, trial* out) {
      const std::size_t self = item.get_local_id(0);
      const operations atomic{self % 2 == 0 ? wide : memory_scope::work_group};
      for (int round = 0; round < 10; ++round) atomic.add(local->x, 1);
      sycl::group_barrier(item.get_group());
      out[self].data = local->x;
    });
    CHECK(std::ranges::all_of(trials, [=](const trial& t) { return t.data == 10 * size; }));
  }
}

TEST_CASE("A work-item sees its own writes, in each address space and through any pointer",
          "[clause:consistency-sequenced-before][clause:model-generic-space]") {
  sycl::queue queue;
  const auto trials = in_both_spaces(queue, [](sycl::nd_item<1> item, trial* local, trial* global) {
    const std::size_t self = item.get_local_id(0);
    int own = 0;
    const std::array<int*, 3> places{&own, &local[self].data, &global[self].data};
    own = local[self].data = global[self].data = 1;
    sycl::atomic_fence(acq_rel, memory_scope::work_item);
    for (std::size_t step = 0; step < 3; ++step) {
      const std::size_t which = (step + self) % 3;
      *places[which] += static_cast<int>(which) + 1;
    }
    using enum sycl::access::address_space;
    constexpr auto raw = sycl::access::decorated::no;
    const bool casts_back =
        sycl::address_space_cast<private_space, raw>(places[0]).get() == &own &&
        sycl::address_space_cast<local_space, raw>(places[1]).get() == &local[self].data &&
        sycl::address_space_cast<global_space, raw>(places[2]).get() == &global[self].data;
    global[self].seen = {own, local[self].data, global[self].data, casts_back ? 1 : 0};
  });
  CHECK(
      std::ranges::all_of(trials, [](const trial& t) { return t.seen == std::array{2, 3, 4, 1}; }));
}

TEST_CASE("A work-item sees its own write through another of the kernel's arguments",
          "[clause:consistency-sequenced-before]") {
  sycl::queue queue;
  support::device_array<int> value(queue, 1);
  CHECK(support::on_device(queue, [one = value.data(), other = value.data()] {
          *one = 1;
          *other = 2;
          return *one;
        }) == 2);
}
