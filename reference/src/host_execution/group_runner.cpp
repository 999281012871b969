#include "host_execution/group_runner.hpp"

#include <sycl/detail/abi/local_memory.hpp>
#include <sycl/exception.hpp>

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <string>
#include <utility>

namespace refsycl::host_execution {
namespace {

using sycl::detail::host_work;

/// A kernel with no barrier runs on the first strand alone, so that one has a thread's stack.
constexpr std::size_t first_stack_size = std::size_t{8} << 20;

/// Runners outlive threads, so that a static destructor can still run a kernel.
class runner_pool {
public:
  std::unique_ptr<group_runner> take() {
    const std::lock_guard lock{mutex_};
    if (runners_.empty()) return std::make_unique<group_runner>();
    auto runner = std::move(runners_.back());
    runners_.pop_back();
    return runner;
  }

  void give_back(std::unique_ptr<group_runner> runner) {
    const std::lock_guard lock{mutex_};
    runners_.push_back(std::move(runner));
  }

private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<group_runner>> runners_;
};

aligned_memory allocate_local(std::size_t bytes, std::size_t alignment) {
  aligned_memory memory{{static_cast<std::byte*>(allocate_aligned(bytes, alignment)), {}}, bytes};
  if (!memory.data)
    throw sycl::exception{sycl::errc::memory_allocation,
                          "the host device has no memory for a work-group's local memory"};
  return memory;
}

} // namespace

group_runner::strand::strand(group_runner& owner, std::size_t stack_size, std::size_t serial)
    : runner(owner), context(
                         stack_size, serial,
                         [](void* self) {
                           auto& started = *static_cast<strand*>(self);
                           started.runner.serve(started);
                         },
                         this) {}

void group_runner::run(const group_launch& launch, std::size_t first, std::size_t last) {
  static runner_pool& pool = *new runner_pool;
  auto runner = pool.take();
  runner->run_groups(launch, first, last); // A runner that failed is dropped, with its stacks.
  pool.give_back(std::move(runner));
}

void group_runner::abort_outside_kernel() {
  std::fputs("RefSYCL: a group function was called outside an ND-range kernel\n", stderr);
  std::abort();
}

void group_runner::run_groups(const group_launch& launch, std::size_t first, std::size_t last) {
  if (launch.local_memory > local_memory_.size)
    local_memory_ = allocate_local(launch.local_memory, sycl::detail::local_memory_alignment);
  launch_ = launch;
  const auto [columns, rows, planes] = launch.groups;
  group_ = {first % columns, first / columns % rows, first / columns / rows};
  groups_left_ = last - first;
  next_item_ = 0;
  strands_used_ = 0;
  idle_.clear();

  thread_work_ = &sycl::detail::host_current_work;
  select(idle_strand());
  sycl::detail::host_local_memory = local_memory_.data.get();
  thread_.switch_to(running_->context);
  *thread_work_ = nullptr;
  sycl::detail::host_local_memory = nullptr;
  if (failure_) std::rethrow_exception(failure_);
}

void group_runner::serve(strand& self) {
  for (;;) {
    // A strand is only ever resumed here to take work-items that have not begun.
    try {
      self.group = group_;
      self.group_size = launch_.group_size;
      self.sub_group_size = launch_.sub_group_size;
      self.first = std::exchange(next_item_, launch_.group_size);
      self.opens_group = self.first == 0;
      self.last = launch_.group_size;
      self.rest = host_work::ownership::kept;
      launch_.entry(launch_.body.data(), self);
      if (ready_.empty() && next_item_ == launch_.group_size && waiting_ != 0)
        diverge("finished without reaching a barrier or group function at which others wait");
    } catch (...) {
      failure_ = std::current_exception();
    }
    if (failure_) abandon();

    if (!ready_.empty()) {
      idle_.push_back(&self);
      select(successor());
      self.context.switch_to(running_->context);
    } else if (next_item_ == launch_.group_size && !begin_next_group()) {
      self.context.switch_to(thread_);
    }
  }
}

bool group_runner::begin_next_group() {
  group_memory_.clear();
  if (--groups_left_ == 0) return false;
  for (std::size_t axis = 0; ++group_[axis] == launch_.groups[axis]; ++axis) group_[axis] = 0;
  next_item_ = 0;
  return true;
}

sycl::detail::host_handoff group_runner::collective(sycl::memory_scope group, void* operand,
                                                    sycl::detail::host_completion completion) {
  strand& self = *running_;
  arrive(group, operand, completion);
  if (running_ == &self) return {nullptr, &no_handoff_};
  return self.context.jump_to(running_->context);
}

void group_runner::arrive(sycl::memory_scope group, void* operand,
                          sycl::detail::host_completion completion) noexcept {
  strand& self = *running_;
  const auto item = static_cast<std::uint32_t>(self.current);
  if (self.rest == host_work::ownership::kept) {
    self.rest = host_work::ownership::handed_over;
    next_item_ = item + 1;
  }
  holders_[item] = &self;
  operands_[item] = operand;

  meeting* point = &group_meeting_;
  std::uint32_t first = 0, count = launch_.group_size;
  if (group == sycl::memory_scope::sub_group) {
    first = item - item % launch_.sub_group_size;
    count = std::min(launch_.sub_group_size, count - first);
    point = &sub_group_meetings_[first];
  }

  try {
    if (point->arrived != 0 && point->completion != completion)
      diverge("reached different group functions");
    point->completion = completion;
    if (++point->arrived < count) {
      ++waiting_;
      select(successor());
    } else {
      if (completion != nullptr) completion(&operands_[first], count);
      point->arrived = 0;
      waiting_ -= count - 1;
      // The last to arrive takes its turn too, so that no sub-group's run is split by another's.
      for (std::uint32_t member = first + count; member-- > first;)
        ready_.push_back(holders_[member]);
      select(successor());
    }
    return;
  } catch (...) {
    failure_ = std::current_exception();
  }
  abandon();
}

void* group_runner::group_memory(std::size_t bytes, std::size_t alignment) {
  return group_memory_.emplace_back(allocate_local(bytes, alignment)).data.get();
}

sycl::access::address_space group_runner::space_of(const volatile void* pointer) const {
  using enum sycl::access::address_space;
  if (running_->context.holds(pointer) ||
      lies_in(pointer, launch_.body.data(), launch_.body.size()))
    return private_space;
  const auto holds_it = [&](const aligned_memory& block) { return block.holds(pointer); };
  return holds_it(local_memory_) || std::ranges::any_of(group_memory_, holds_it) ? local_space
                                                                                 : global_space;
}

group_runner::strand& group_runner::idle_strand() {
  if (!idle_.empty()) {
    strand& reused = *idle_.back();
    idle_.pop_back();
    if (!idle_.empty()) idle_.back()->context.prefetch();
    return reused;
  }
  if (strands_used_ == strands_.size()) {
    const std::size_t size = current_settings().stack_size;
    strands_.push_back(std::make_unique<strand>(
        *this, strands_.empty() ? std::max(size, first_stack_size) : size, strands_.size()));
  }
  return *strands_[strands_used_++];
}

// Work-items that were released come before new ones, so a sub-group runs on until it needs the
// others, and its strands serve the next.
group_runner::strand& group_runner::successor() {
  if (ready_.empty()) {
    if (next_item_ == launch_.group_size)
      diverge("wait at a barrier or group function that the others cannot reach");
    return idle_strand();
  }
  strand& next = *ready_.back();
  ready_.pop_back();
  if (!ready_.empty()) ready_.back()->context.prefetch();
  return next;
}

void group_runner::diverge(const char* how) const {
  const std::size_t group =
      (group_[2] * launch_.groups[1] + group_[1]) * launch_.groups[0] + group_[0];
  sycl::detail::raise(sycl::errc::kernel, sycl::detail::clause{"group-function-converged"},
                      "some work-items of work-group " + std::to_string(group) + " " + how);
}

void group_runner::abandon() {
  running_->context.switch_to(thread_);
  std::abort();
}

} // namespace refsycl::host_execution
