#pragma once

#include "executor.hpp"

namespace software_driver {

/// The command that launches a kernel with its arguments and its group size as they are now.
command make_launch(ze_kernel_handle_t handle, const ze_group_count_t& groups, const context& home,
                    const device& target);

void fail_next_build(const char* log);

} // namespace software_driver
