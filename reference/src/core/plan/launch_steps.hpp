#pragma once

#include "core/plan/command_group.hpp"

#include <sycl/detail/runtime/command_group.hpp>

namespace refsycl::core {

/// Appends a launch of a kernel that was not compiled from SYCL, with the arguments that the group
/// sets. Throws if the device cannot run it in this shape.
void add_foreign_kernel(command_group& group, const loaded_kernel& kernel,
                        std::size_t parameter_count, sycl::detail::kernel_form form,
                        const sycl::detail::launch_shape& shape);

} // namespace refsycl::core
