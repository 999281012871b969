#pragma once

#include "host/aligned_memory.hpp"

#include <boost/context/detail/fcontext.hpp>

#include <cstddef>

namespace refsycl::backend::host {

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
  void switch_to(fiber& next) noexcept;

  /// Whether the pointer is into its stack.
  bool holds(const volatile void* pointer) const noexcept {
    return lies_in(pointer, stack_, stack_size_);
  }

private:
  static void enter(boost::context::detail::transfer_t from) noexcept;
  void announce_switch(fiber& next) noexcept;
  void resumed(boost::context::detail::transfer_t from) noexcept;

  boost::context::detail::fcontext_t context_ = nullptr;
  fiber* next_ = nullptr; // Where this one last switched to.
  function start_ = nullptr;
  void* argument_ = nullptr;

  void* mapping_ = nullptr;
  bool guarded_ = false;
  const void* stack_ = nullptr;
  std::size_t stack_size_ = 0;
  void* asan_stack_ = nullptr;
  void* tsan_fiber_ = nullptr;
};

} // namespace refsycl::backend::host
