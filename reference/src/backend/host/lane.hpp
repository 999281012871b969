#pragma once

#include "backend/interface.hpp"

namespace refsycl::backend::host {

inline constexpr std::size_t largest_fill_pattern = 128;

/// Where the frames of this thread's latest kernel without work-groups begin.
inline thread_local const void* kernel_stack_top = nullptr;

/// A kernel of the program. There is nothing to load: its code is part of the process.
std::unique_ptr<kernel> make_kernel(const image& code);

/// A lane whose commands run on the thread pool. It takes the kernels of `make_kernel`.
std::unique_ptr<lane> make_lane(bool profiling);

} // namespace refsycl::backend::host
