#pragma once

#include "backend/interface.hpp"

namespace refsycl::backend::host {

inline constexpr std::size_t largest_fill_pattern = 128;

/// A channel whose commands run on the thread pool. Its kernels are `pool_kernel`s.
std::unique_ptr<channel> make_channel(bool profiling);

} // namespace refsycl::backend::host
