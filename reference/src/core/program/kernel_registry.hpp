#pragma once

// The kernels of the executable and of the libraries that are loaded now.

#include <sycl/detail/abi/kernel_abi.hpp>

#include <vector>

namespace refsycl::core {

/// Numbers the registrations in the order in which they began, from one.
using kernel_serial = std::uint64_t;

/// Each kernel once, oldest first.
std::vector<const sycl::detail::kernel_record*> registered_kernels();

/// Registers the kernel, if it is used before its file's initialisers have run.
kernel_serial serial_of(const sycl::detail::kernel_record& kernel);

/// Null once the registration has ended.
const sycl::detail::kernel_record* find_kernel(kernel_serial serial);

/// The registrations that ended after `first` began and before `last` did. Their libraries were
/// unloaded. An end alone does not show that: all end as the program exits, while kernels may run.
std::vector<kernel_serial> ended_between(kernel_serial first, kernel_serial last);

} // namespace refsycl::core
