#pragma once

#include <sycl/detail/device_properties.hpp>

namespace refsycl::backend::host {

sycl::detail::platform_properties describe_platform();

/// Asks the operating system about this machine.
sycl::detail::device_properties describe_device();

} // namespace refsycl::backend::host
