#pragma once

#include "host_execution/stacks.hpp"

namespace refsycl::host_execution {

/// Marks, for as long as it lives, the private memory of a kernel without work-groups: its
/// arguments, and the frames below `stack_top`.
class plain_kernel_scope {
public:
  plain_kernel_scope(std::span<const std::byte> body, const void* stack_top);
  plain_kernel_scope(const plain_kernel_scope&) = delete;
  plain_kernel_scope& operator=(const plain_kernel_scope&) = delete;
  ~plain_kernel_scope();
};

/// Calls `run`, which runs work-items of such a kernel on this thread's own stack.
template <class Run>
void run_plain_kernel(std::span<const std::byte> body, const Run& run) {
  const plain_kernel_scope scope{body, __builtin_frame_address(0)};
  run_on_thread_stack(run);
}

} // namespace refsycl::host_execution
