#pragma once

#include <sycl/detail/runtime/device_properties.hpp>

namespace refsycl::host_execution {

sycl::detail::platform_properties describe_platform(const char* name = "RefSYCL host");

/// Asks the operating system about this machine.
sycl::detail::device_properties describe_device(const char* kind = "RefSYCL host device");

} // namespace refsycl::host_execution
