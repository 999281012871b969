#pragma once

#include "backend/interface.hpp"

namespace refsycl::backend::host {

inline constexpr std::size_t largest_fill_pattern = 128;

/// A kernel of the program. There is nothing to load: its code is part of the process.
std::unique_ptr<kernel> make_kernel(const kernel_code& code);

/// A channel whose commands run on the thread pool. It takes the kernels of `make_kernel`.
std::unique_ptr<channel> make_channel(bool profiling);

} // namespace refsycl::backend::host
