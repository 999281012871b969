#pragma once

#include "host_execution/aligned_memory.hpp"
#include "host_execution/stacks.hpp"

#include <sycl/detail/abi/host_work.hpp>

#include <boost/context/detail/fcontext.hpp>

#include <cstddef>

namespace refsycl::host_execution {

/// A place where code runs and can be suspended. Each switch is made known to AddressSanitizer and
/// ThreadSanitizer, if the program has one; Boost's own fiber class cannot do that with this,
/// the fastest, of its implementations.
class fiber {
public:
  using function = void (*)(void* argument);

  /// Stands for the stack of whichever thread switches away from it.
  fiber() = default;
  /// Has a stack of its own, and calls `start`, which never returns, when first switched to.
  /// `serial` staggers the stacks, whose tops would otherwise all fall in the same cache sets.
  fiber(std::size_t stack_size, std::size_t serial, function start, void* argument);
  fiber(const fiber&) = delete;
  fiber& operator=(const fiber&) = delete;
  /// Does not unwind the stack.
  ~fiber();

  /// Suspends this fiber, which is running, until another switches to it.
  [[gnu::always_inline]] void switch_to(fiber& next) {
    const sycl::detail::host_handoff handoff = jump_to(next);
    *handoff.slot = handoff.suspended;
  }

  /// The same, except that the caller must store the handoff. So the switch can be a tail call,
  /// as long as no function on the way is inline: GCC would make an ordinary call of it.
  sycl::detail::host_handoff jump_to(fiber& next);

  /// Starts to load what this suspended fiber will touch first.
  void prefetch() const {
    for (std::size_t line = 0; line < 3; ++line)
      __builtin_prefetch(static_cast<const std::byte*>(context_) + 64 * line);
  }

  const stack_range& stack() const noexcept { return stack_; }

  /// Whether the pointer is into its stack.
  bool holds(const volatile void* pointer) const noexcept {
    return lies_in(pointer, stack_.data(), stack_.size());
  }

private:
  static void enter(boost::context::detail::transfer_t from) noexcept;
  sycl::detail::host_handoff jump_announced(fiber& next);
  /// The fiber that has just switched to this one.
  fiber& announce_arrival(boost::context::detail::transfer_t from);

  boost::context::detail::fcontext_t context_ = nullptr; // First: its address is the fiber's.
  fiber* next_ = nullptr;                                // Where this one last switched to.
  function start_ = nullptr;
  void* argument_ = nullptr;

  void* mapping_ = nullptr;
  bool guarded_ = false;
  stack_range stack_;
  void* asan_stack_ = nullptr;
  void* tsan_fiber_ = nullptr;
};

} // namespace refsycl::host_execution
