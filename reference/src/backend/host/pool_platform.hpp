#pragma once

#include "backend/interface.hpp"

namespace refsycl::backend::host {

/// What tells apart the devices that have the process's memory and run on its thread pool.
struct pool_device_kind {
  sycl::detail::platform_properties platform;
  sycl::detail::device_properties device;
  sycl::detail::code_target code; ///< The newest that it takes.
  /// Gives a `pool_kernel`.
  std::unique_ptr<kernel> (*make_kernel)(const kernel_code& code);
};

/// One platform, with one such device.
discovery make_pool_platform(pool_device_kind kind);

} // namespace refsycl::backend::host
