#pragma once

// The stacks on which kernels run, and the error of running out of one.

#include <cstddef>
#include <span>

namespace refsycl::host_execution {

using stack_range = std::span<const std::byte>;

/// Unmapped bytes below a fiber's stack. Wider than a page, so that a large frame is less likely to
/// step over it. An odd number of pages, so that neighbouring stacks fall in different sets of the
/// TLB.
inline constexpr std::size_t guard_size = std::size_t{68} << 10;

/// The calling thread's own stack. Empty if the system does not tell.
stack_range thread_stack();

/// Calls `run(argument)`. If that runs off the end of `**stack`, it is left where it is, with
/// nothing unwound, and this throws as `raise_overflow` does.
void run_within(const stack_range* const* stack, void (*run)(const void*), const void* argument);

template <class Run>
void run_within(const stack_range* const* stack, const Run& run) {
  run_within(stack, [](const void* erased) { (*static_cast<const Run*>(erased))(); }, &run);
}

/// `run_within`, for the calling thread's own stack.
template <class Run>
void run_on_thread_stack(const Run& run) {
  const stack_range stack = thread_stack();
  const stack_range* const running = &stack;
  run_within(&running, run);
}

/// Throws `errc::memory_allocation`, naming the limit and how to raise it.
[[noreturn]] void raise_overflow(stack_range stack);

} // namespace refsycl::host_execution
