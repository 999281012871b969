#pragma once

#include "backend/interface.hpp"

namespace refsycl::backend::host {

inline constexpr std::size_t largest_fill_pattern = 128;

/// The private memory of a kernel without work-groups: its arguments, and where its frames begin.
struct plain_kernel {
  std::span<const std::byte> body;
  const void* stack_top = nullptr;
};
inline thread_local plain_kernel running_plain_kernel;

/// A kernel of the program. There is nothing to load: its code is part of the process.
std::unique_ptr<kernel> make_kernel(const image& code);

/// A lane whose commands run on the thread pool. It takes the kernels of `make_kernel`.
std::unique_ptr<lane> make_lane(bool profiling);

} // namespace refsycl::backend::host
