#pragma once

#include "host_execution/aligned_memory.hpp"
#include "host_execution/fiber.hpp"
#include "host_execution/settings.hpp"

#include <sycl/access.hpp>
#include <sycl/detail/abi/host_work.hpp>

#include <array>
#include <exception>
#include <memory>
#include <span>
#include <vector>

namespace refsycl::host_execution {

/// A launch of an ND-range kernel.
struct group_launch {
  void (*entry)(const void* body, sycl::detail::host_work& work);
  std::span<const std::byte> body;
  sycl::detail::extent groups;
  std::uint32_t group_size, sub_group_size;
  std::size_t local_memory;
};

/// Runs work-groups on one thread, one after the other.
///
/// A fiber takes all of the group's work-items that have not begun, and runs them as a plain loop.
/// If one synchronises, the fiber keeps that one and gives the rest back. So a group with no
/// barrier takes one fiber and no switch, and only a work-item that waits holds a stack.
class [[gnu::visibility("hidden")]] group_runner {
public:
  /// Runs the work-groups with linear ids in [first, last), on a runner from a shared pool. Throws
  /// `errc::kernel` if the work-items of a group do not all reach the same group functions.
  static void run(const group_launch& launch, std::size_t first, std::size_t last);

  /// The runner of the calling work-item. Aborts with a message if there is none.
  static group_runner& current() {
    sycl::detail::host_work* work = sycl::detail::host_current_work;
    if (work == nullptr) abort_outside_kernel();
    return static_cast<strand*>(work)->runner;
  }

  /// See `sycl::detail::host_arrive`.
  sycl::detail::host_handoff collective(sycl::memory_scope group, void* operand,
                                        sycl::detail::host_completion completion);
  void* group_memory(std::size_t bytes, std::size_t alignment);
  sycl::access::address_space space_of(const volatile void* pointer) const;

private:
  struct alignas(128) strand : sycl::detail::host_work {
    strand(group_runner& owner, std::size_t stack_size, std::size_t serial);
    group_runner& runner;
    fiber context;
  };

  /// A synchronisation point that some work-items of a group have reached.
  struct meeting {
    std::uint32_t arrived = 0;
    sycl::detail::host_completion completion = nullptr;
  };

  [[noreturn]] static void abort_outside_kernel();
  /// Counts the running work-item in, and selects the one to run next.
  void arrive(sycl::memory_scope group, void* operand,
              sycl::detail::host_completion completion) noexcept;
  void run_groups(const group_launch& launch, std::size_t first, std::size_t last);
  [[noreturn]] void serve(strand& self);
  bool begin_next_group();
  strand& idle_strand();
  strand& successor();
  /// Makes `next` the running strand, for the caller to switch to.
  void select(strand& next) { *thread_work_ = running_ = &next; }
  [[noreturn]] void diverge(const char* how) const;
  /// Ends a run that has failed, leaving the suspended work-items unfinished.
  [[noreturn]] void abandon();

  group_launch launch_{};
  sycl::detail::extent group_{};
  std::size_t groups_left_ = 0;
  std::uint32_t next_item_ = 0, waiting_ = 0;
  std::exception_ptr failure_;

  fiber thread_;
  void* no_handoff_ = nullptr;
  strand* running_ = nullptr;
  sycl::detail::host_work** thread_work_ = nullptr; // The running thread's `host_current_work`.
  std::vector<std::unique_ptr<strand>> strands_;
  std::size_t strands_used_ = 0;
  std::vector<strand*> idle_, ready_; // Both are stacks.

  meeting group_meeting_;
  std::array<meeting, largest_work_group> sub_group_meetings_;
  std::array<strand*, largest_work_group> holders_{}; // By linear id, like the operands.
  std::array<void*, largest_work_group> operands_{};

  aligned_memory local_memory_;
  std::vector<aligned_memory> group_memory_;
};

} // namespace refsycl::host_execution
