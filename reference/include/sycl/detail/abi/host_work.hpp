#pragma once

// How a kernel's inlined loops and the host device work together. The library alone decides which
// work-items run when: a kernel runs those that it is handed, and calls back to synchronise.

#include <sycl/detail/abi/kernel_abi.hpp>
#include <sycl/memory_model.hpp>

#include <array>
#include <cstddef>
#include <cstdint>

// Two calls that an optimiser had merged would look like one place to the checking mode.
#if defined(__REFSYCL_CHECK__) && defined(__clang__)
#define REFSYCL_DISTINCT_CALLS [[clang::nomerge]]
#else
#define REFSYCL_DISTINCT_CALLS
#endif

namespace sycl::detail {

struct host_work {
  // Types of their own, so that the compiler can tell that a kernel's stores do not reach these
  // members, and drops them from a loop that has no barrier.
  enum class item_index : std::size_t {};
  enum class ownership : std::uint32_t { kept, handed_over };

  /// The work-items to run, by linear id: within the range, or within the one work-group.
  std::size_t first = 0, last = 0;

  // The rest serves `kernel_form::nd_range` alone.
  extent group{};
  std::uint32_t group_size = 1, sub_group_size = 1;
  bool opens_group = true; ///< Whether no other work-item of the group has begun.
  /// `handed_over` once the current work-item has synchronised: those after it now run elsewhere.
  ownership rest = ownership::kept;
  item_index current{}; ///< Set by the kernel before each work-item.
  /// Set by the kernel: its `group_space`. A copy, since a pointer would let the body escape, and
  /// the compiler would then reload its members for each work-item.
  std::array<std::size_t, 9> space{};
};

#ifndef __SYCL_DEVICE_ONLY__

/// The work of the work-item that this thread is running.
extern __thread host_work* host_current_work [[gnu::tls_model("initial-exec")]];

/// Grows before each work-item of a kernel over a range, if its command group has a stream.
extern __thread std::uint64_t host_item_turn [[gnu::tls_model("initial-exec")]];

/// Does the work of a group function, once for the whole group. `operands` has what each of its
/// work-items passed, in the order of their linear ids.
using host_completion = void (*)(void* const* operands, std::size_t count);

/// What a work-item must store, first of all, when it is resumed: where the one before it stopped.
/// Leaving this to the kernel lets a switch land in the kernel's own code. Library frames that
/// returned after a switch would each cost a mispredicted branch.
struct [[nodiscard]] host_handoff {
  void* suspended;
  void** slot;
};

REFSYCL_DISTINCT_CALLS host_handoff host_arrive(memory_scope group, void* operand,
                                                host_completion completion);

/// Suspends the calling work-item until all of its work-group or sub-group have called, and
/// `completion`, if there is one, has run.
[[gnu::always_inline]] inline void host_collective(memory_scope group, void* operand,
                                                   host_completion completion) {
  const host_handoff handoff = host_arrive(group, operand, completion);
  *handoff.slot = handoff.suspended;
}

/// A barrier with a fence that reaches beyond the work-group, and so beyond the thread.
REFSYCL_DISTINCT_CALLS void host_fenced_barrier(memory_scope group);

/// Uninitialised memory that lasts as long as the calling work-group.
void* host_group_memory(std::size_t bytes, std::size_t alignment);

#endif

} // namespace sycl::detail
