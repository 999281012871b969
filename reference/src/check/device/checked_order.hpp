#pragma once

#include "check/device/kernel_run.hpp"

namespace refsycl::check {

/// Runs the work-groups of a kernel in the order that `device_order` relies on, and checks that a
/// group's members agree whenever they meet.
void run_groups(kernel_run& kernel);

/// Notes an argument of the running work-item's next group function, which all must agree on.
void note_uniform(std::uint64_t value);

/// Whether an address is on the stack of a member of the latest work-group.
bool is_on_a_work_item_stack(const volatile void* address);

} // namespace refsycl::check
