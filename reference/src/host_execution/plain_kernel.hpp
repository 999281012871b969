#pragma once

#include <cstddef>
#include <span>

namespace refsycl::host_execution {

/// The private memory of a kernel without work-groups: its arguments, and where its frames begin.
struct plain_kernel {
  std::span<const std::byte> body;
  const void* stack_top = nullptr;
};
inline thread_local plain_kernel running_plain_kernel;

} // namespace refsycl::host_execution
