#pragma once

#include "host_execution/group_launch.hpp"

namespace refsycl::host_execution {

/// Runs the work-groups with linear ids in [first, last) on this thread, with as few switches as
/// can be. Throws `errc::kernel` if the work-items of a group do not all reach the same group
/// functions.
void run_groups(const group_launch& launch, std::size_t first, std::size_t last);

} // namespace refsycl::host_execution
