#pragma once

#include "host_execution/group_launch.hpp"
#include "host_execution/settings.hpp"
#include "host_execution/strand.hpp"

#include <sycl/detail/abi/local_memory.hpp>

#include <array>
#include <exception>
#include <vector>

namespace refsycl::host_execution {

/// Runs work-groups on one thread, one after the other. It owns their fibers, their meetings and
/// their memory. `Order` says only what runs next, and hears of each move:
///
///  - `strand_type`, a `strand`; `stack_size(serial)`; `allocate(bytes, alignment)`, a
///  `group_block`
///  - `kernel_stores_handoff`: false if the kernel's stores are watched
///  - `begin_group(id)`: sets the next work-group's id, or gives false if there is none
///  - optionally `renew_local_memory(block)`, which may give that work-group another block
///  - `next_released()`: the strand to resume, or null if none is next
///  - `has_fresh_items()`, `take_fresh_items()`: then, the work-items that begin, as a plain loop
///  - `hand_back(item)`: that one synchronises, so those after it in its loop have yet to begin
///  - `resumes(strand)`, `arrives(strand, call)`, `finishes(strand)`, `fence(acquires)`
///  - `meet(call, strands, operands)`: all have arrived; runs the completion and releases them
///  - `diverged(id, how)`, which does not return
template <class Order>
class group_runner final : group_services {
public:
  /// Runs the work-groups that `order` gives. A runner that has thrown must not be used again.
  void run(const group_launch& launch);

  Order order;

private:
  using strand = Order::strand_type;

  /// A synchronisation point that some work-items of a group have reached.
  struct meeting {
    std::uint32_t arrived = 0;
    sycl::detail::host_completion completion = nullptr;
  };

  sycl::detail::host_handoff arrive(sycl::memory_scope group, void* operand,
                                    sycl::detail::host_completion completion,
                                    const void* caller) override;
  void fenced_barrier(sycl::memory_scope group, const void* caller) override;
  void* group_memory(std::size_t bytes, std::size_t alignment) override;
  sycl::access::address_space space_of(const volatile void* pointer) const override;

  /// Counts the running work-item in, and selects the one to run next.
  void count_in(sycl::memory_scope group, void* operand, sycl::detail::host_completion completion,
                const void* caller) noexcept;
  [[noreturn]] void serve(strand& self);
  /// Runs fresh work-items, and gives the strand that is next: null once all groups are done.
  strand* run_items(strand& self);
  bool begin_group();
  strand& idle_strand();
  /// Makes `next` the running strand, for the caller to switch to.
  void select(strand& next) {
    *thread_work_ = running_ = &next;
    running_stack_ = &next.context.stack();
  }
  /// Ends a run that has failed, leaving the suspended work-items unfinished.
  [[noreturn]] void abandon();

  group_launch launch_{};
  sycl::detail::extent group_{};
  bool group_is_new_ = false;
  std::uint32_t waiting_ = 0;
  std::exception_ptr failure_;

  fiber thread_;
  [[gnu::tls_model("initial-exec")]] static inline thread_local void* no_handoff_ = nullptr;
  strand* running_ = nullptr;
  const stack_range* running_stack_ = nullptr;
  sycl::detail::host_work** thread_work_ = nullptr; // The running thread's `host_current_work`.
  std::vector<std::unique_ptr<strand>> strands_;
  std::size_t strands_used_ = 0;
  std::vector<strand*> idle_; // A stack.

  meeting group_meeting_;
  std::array<meeting, largest_work_group> sub_group_meetings_;
  std::array<strand*, largest_work_group> holders_{}; // By linear id, like the operands.
  std::array<void*, largest_work_group> operands_{};

  /// The launch's block, then those of `group_memory`. Each work-group asks for the same ones in
  /// the same order, so they are kept for the next.
  std::vector<group_block> blocks_;
  std::size_t blocks_used_ = 0;
};

template <class Order>
void group_runner<Order>::run(const group_launch& launch) {
  struct scope {
    ~scope() {
      sycl::detail::host_current_work = nullptr;
      sycl::detail::host_local_memory = nullptr;
      blocks.clear();
    }
    std::vector<group_block>& blocks;
  } const running{blocks_};

  launch_ = launch;
  strands_used_ = 0;
  idle_.clear();
  // @clause{model-local-memory}
  blocks_.push_back(order.allocate(launch.local_memory, sycl::detail::local_memory_alignment));
  if (!begin_group()) return;
  thread_work_ = &sycl::detail::host_current_work;
  select(idle_strand());
  sycl::detail::host_local_memory = blocks_.front().data.get();
  run_within(&running_stack_, [&] { thread_.switch_to(running_->context); });
  if (failure_) std::rethrow_exception(failure_);
}

template <class Order>
bool group_runner<Order>::begin_group() {
  blocks_used_ = 1;
  group_is_new_ = true;
  if (!order.begin_group(group_)) return false;
  if constexpr (requires { order.renew_local_memory(blocks_.front()); }) {
    order.renew_local_memory(blocks_.front());
    sycl::detail::host_local_memory = blocks_.front().data.get();
  }
  return true;
}

// A strand is only ever resumed here to take work-items that have not begun.
template <class Order>
void group_runner<Order>::serve(strand& self) {
  for (;;) {
    strand* next = nullptr;
    try {
      next = run_items(self);
    } catch (...) {
      failure_ = std::current_exception();
    }
    if (next == nullptr) {
      self.context.switch_to(thread_);
    } else if (next != &self) {
      idle_.push_back(&self);
      select(*next);
      self.context.switch_to(next->context);
    }
  }
}

// @clause{progress-work-item}
template <class Order>
auto group_runner<Order>::run_items(strand& self) -> strand* {
  const item_range items = order.take_fresh_items();
  self.group = group_;
  self.group_size = launch_.group_size;
  // @clause{host-sub-groups}
  self.sub_group_size = launch_.sub_group_size;
  self.first = items.first;
  self.last = items.first + items.count;
  self.current = sycl::detail::host_work::item_index{items.first};
  // @clause{reduction-nd-range}
  self.opens_group = std::exchange(group_is_new_, false);
  self.rest = sycl::detail::host_work::ownership::kept;
  order.resumes(self);
  launch_.entry(launch_.body.data(), self);
  order.finishes(self);

  if (strand* const released = order.next_released()) {
    order.resumes(*released);
    return released;
  }
  if (order.has_fresh_items()) return &self;
  // @clause{host-divergence-reported}
  if (waiting_ != 0)
    order.diverged(group_,
                   "finished without reaching a barrier or group function at which others wait");
  return begin_group() ? &self : nullptr;
}

template <class Order>
sycl::detail::host_handoff group_runner<Order>::arrive(sycl::memory_scope group, void* operand,
                                                       sycl::detail::host_completion completion,
                                                       const void* caller) {
  strand& self = *running_;
  count_in(group, operand, completion, caller);
  if (running_ != &self) {
    if constexpr (Order::kernel_stores_handoff) return self.context.jump_to(running_->context);
    self.context.switch_to(running_->context);
  }
  return {nullptr, &no_handoff_};
}

// @clause{barrier-is-fence} @clause{group-barrier-scope}
template <class Order>
void group_runner<Order>::fenced_barrier(sycl::memory_scope group, const void* caller) {
  order.fence(false);
  const sycl::detail::host_handoff handoff = arrive(group, nullptr, nullptr, caller);
  *handoff.slot = handoff.suspended;
  order.fence(true);
}

// @clause{progress-barrier}
template <class Order>
void group_runner<Order>::count_in(sycl::memory_scope group, void* operand,
                                   sycl::detail::host_completion completion,
                                   const void* caller) noexcept {
  using ownership = sycl::detail::host_work::ownership;
  strand& self = *running_;
  const auto item = static_cast<std::uint32_t>(self.current);
  holders_[item] = &self;
  operands_[item] = operand;

  meeting* point = &group_meeting_;
  group_call call{group, {0, launch_.group_size}, completion, caller};
  auto& [first, count] = call.members;
  // @clause{sub-group-barrier} @clause{group-barrier-per-group} @clause{host-sub-groups}
  if (group == sycl::memory_scope::sub_group) {
    first = item - item % launch_.sub_group_size;
    count = std::min(launch_.sub_group_size, count - first);
    point = &sub_group_meetings_[first];
  }

  try {
    if (self.rest == ownership::kept) {
      self.rest = ownership::handed_over;
      order.hand_back(item);
      // A frame that was compiled without probes may have stepped over the guard.
      // @clause{host-stack-overflow}
      if (!self.context.holds(__builtin_frame_address(0))) raise_overflow(self.context.stack());
    }
    // @clause{group-function-converged}
    order.arrives(self, call);
    // @clause{host-divergence-reported}
    if (point->arrived != 0 && point->completion != completion)
      order.diverged(group_, "reached different group functions");
    point->completion = completion;
    // @clause{model-barrier-consistency} @clause{group-barrier} @clause{group-barrier-in-loops}
    // @clause{group-function-synchronizes}
    if (++point->arrived < count) {
      ++waiting_;
    } else {
      point->arrived = 0;
      waiting_ -= count - 1;
      order.meet(call, &holders_[first], &operands_[first]);
    }

    if (strand* const released = order.next_released()) {
      order.resumes(*released);
      return select(*released);
    }
    // @clause{host-divergence-reported}
    if (!order.has_fresh_items())
      order.diverged(group_, "wait at a barrier or group function that the others cannot reach");
    return select(idle_strand());
  } catch (...) {
    // @clause{host-divergence-reported}
    failure_ = std::current_exception();
  }
  // @clause{host-divergence-reported}
  abandon();
}

template <class Order>
void* group_runner<Order>::group_memory(std::size_t bytes, std::size_t alignment) {
  const std::size_t next = blocks_used_++;
  if (next == blocks_.size())
    blocks_.push_back(order.allocate(bytes, alignment));
  else if (blocks_[next].size != bytes || blocks_[next].alignment != alignment)
    blocks_[next] = order.allocate(bytes, alignment);
  return blocks_[next].data.get();
}

// @clause{address-space-automatic-private} @clause{address-space-argument-private}
// @clause{model-generic-space}
template <class Order>
sycl::access::address_space group_runner<Order>::space_of(const volatile void* pointer) const {
  using enum sycl::access::address_space;
  if (running_->context.holds(pointer) ||
      lies_in(pointer, launch_.body.data(), launch_.body.size()))
    return private_space;
  const auto holds_it = [&](const group_block& block) { return block.holds(pointer); };
  return std::ranges::any_of(blocks_, holds_it) ? local_space : global_space;
}

// @clause{model-private-memory} @clause{progress-work-item}
template <class Order>
auto group_runner<Order>::idle_strand() -> strand& {
  if (!idle_.empty()) {
    strand& reused = *idle_.back();
    idle_.pop_back();
    if (!idle_.empty()) idle_.back()->context.prefetch();
    return reused;
  }
  if (strands_used_ == strands_.size()) {
    const auto start = [](void* erased) {
      auto& self = *static_cast<strand*>(erased);
      static_cast<group_runner*>(self.services)->serve(self);
    };
    const std::size_t serial = strands_.size();
    strands_.push_back(std::make_unique<strand>(order.stack_size(serial), serial, start));
    strands_.back()->services = this;
  }
  return *strands_[strands_used_++];
}

template <class Order>
void group_runner<Order>::abandon() {
  running_->context.switch_to(thread_);
  std::abort();
}

} // namespace refsycl::host_execution
