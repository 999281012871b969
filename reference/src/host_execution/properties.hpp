#pragma once

#include <sycl/detail/runtime/device_properties.hpp>

namespace refsycl::host_execution {

sycl::detail::platform_properties describe_platform();

/// Asks the operating system about this machine.
sycl::detail::device_properties describe_device();

} // namespace refsycl::host_execution
