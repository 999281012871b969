#include "host_execution/fast_order.hpp"

#include "host_execution/group_runner.hpp"

#include <sycl/exception.hpp>

#include <atomic>
#include <mutex>
#include <string>
#include <utility>

#if defined(__SANITIZE_THREAD__) && !defined(__clang__)
#pragma GCC diagnostic ignored "-Wtsan" // It does not model fences.
#endif

namespace refsycl::host_execution {
namespace {

using sycl::detail::extent;

/// A fiber takes all of the group's work-items that have not begun, and runs them as a plain loop.
/// If one synchronises, the fiber keeps that one and gives the rest back. So a group with no
/// barrier takes one fiber and no switch, and only a work-item that waits holds a stack.
class fast_order {
  struct nothing {};

public:
  using strand_type = strand<nothing>;
  static constexpr bool kernel_stores_handoff = true;

  void prepare(const group_launch& launch, std::size_t first, std::size_t last) {
    groups_ = launch.groups;
    next_group_ = launch.group_at(first);
    groups_left_ = last - first;
    size_ = launch.group_size;
  }

  /// A kernel with no barrier runs on the first strand alone, so that one has a thread's stack.
  static std::size_t stack_size(std::size_t serial) {
    return std::max(current_settings().stack_size, serial == 0 ? std::size_t{8} << 20 : 0);
  }

  static group_block allocate(std::size_t bytes, std::size_t alignment) {
    auto* const memory = static_cast<std::byte*>(allocate_aligned(bytes, alignment));
    if (memory == nullptr)
      throw sycl::exception{sycl::errc::memory_allocation,
                            "the host device has no memory for a work-group's local memory"};
    return {{memory, [](std::byte* unused) { std::free(unused); }}, bytes, alignment};
  }

  bool begin_group(extent& id) {
    if (groups_left_-- == 0) return false;
    id = next_group_;
    for (std::size_t axis = 0; axis < 3 && ++next_group_[axis] == groups_[axis]; ++axis)
      next_group_[axis] = 0;
    next_item_ = 0;
    return true;
  }

  // Work-items that were released come before new ones, so a sub-group runs on until it needs the
  // others, and its strands serve the next.
  strand_type* next_released() {
    if (released_.empty()) return nullptr;
    strand_type* const next = released_.back();
    released_.pop_back();
    if (!released_.empty()) released_.back()->context.prefetch();
    return next;
  }

  bool has_fresh_items() const { return next_item_ != size_; }
  item_range take_fresh_items() {
    const std::uint32_t first = std::exchange(next_item_, size_);
    return {first, size_ - first};
  }
  void hand_back(std::uint32_t item) { next_item_ = item + 1; }

  static void resumes(strand_type& /*next*/) {}
  static void arrives(strand_type& /*self*/, const group_call& /*call*/) {}
  static void finishes(strand_type& /*self*/) {}
  static void fence(bool acquires) {
    std::atomic_thread_fence(acquires ? std::memory_order_acquire : std::memory_order_release);
  }

  void meet(const group_call& call, strand_type* const* members, void* const* operands) {
    if (call.completion != nullptr) call.completion(operands, call.members.count);
    // The last to arrive takes its turn too, so that no sub-group's run is split by another's.
    for (std::uint32_t member = call.members.count; member-- > 0;)
      released_.push_back(members[member]);
  }

  // @clause{host-divergence-reported}
  [[noreturn]] void diverged(const extent& id, const char* how) const {
    const std::size_t group = (id[2] * groups_[1] + id[1]) * groups_[0] + id[0];
    sycl::detail::raise(sycl::errc::kernel, sycl::detail::clause{"group-function-converged"},
                        "some work-items of work-group " + std::to_string(group) + " " + how);
  }

private:
  extent groups_{}, next_group_{};
  std::size_t groups_left_ = 0;
  std::uint32_t size_ = 0, next_item_ = 0;
  std::vector<strand_type*> released_; // A stack.
};

using runner = group_runner<fast_order>;

/// Runners outlive threads, so that a static destructor can still run a kernel.
class runner_pool {
public:
  std::unique_ptr<runner> take() {
    const std::lock_guard lock{mutex_};
    if (runners_.empty()) return std::make_unique<runner>();
    auto idle = std::move(runners_.back());
    runners_.pop_back();
    return idle;
  }

  void give_back(std::unique_ptr<runner> idle) {
    const std::lock_guard lock{mutex_};
    runners_.push_back(std::move(idle));
  }

private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<runner>> runners_;
};

} // namespace

void run_groups(const group_launch& launch, std::size_t first, std::size_t last) {
  static runner_pool& pool = *new runner_pool;
  auto own = pool.take();
  own->order.prepare(launch, first, last);
  own->run(launch); // A runner that failed is dropped, with its stacks.
  pool.give_back(std::move(own));
}

} // namespace refsycl::host_execution
