#pragma once

// The launches that SYCL refuses, checked once for all back ends: drivers disagree about them.

#include "core/system/context.hpp"

#include <sycl/detail/runtime/command_group.hpp>

namespace refsycl::core {

/// The first thing that the kernel needs and the device lacks. Empty if there is none.
std::string missing_feature(const device& target, const backend::kernel_traits& traits);

/// Throws `errc::kernel_not_supported` if the kernel needs what the device lacks.
void check_device_supports(const device& target, const backend::kernel_traits& traits);

/// Throws `errc::nd_range` if the kernel cannot be launched in this shape.
void check_shape(const device& target, const loaded_kernel& kernel, sycl::detail::kernel_form form,
                 const sycl::detail::launch_shape& shape);

/// Whether the shape has no work-item.
bool is_empty(const sycl::detail::launch_shape& shape);

} // namespace refsycl::core
