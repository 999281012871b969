#pragma once

#include <sycl/sycl.hpp>

namespace precision {

/// Whether the error bounds of OpenCL's full profile bind a device.
inline bool is_full_opencl([[maybe_unused]] const sycl::device& device) {
#ifdef SYCL_BACKEND_OPENCL
  return device.get_backend() == sycl::backend::opencl &&
         device.get_info<sycl::info::device::profile>() == "FULL_PROFILE";
#else
  return false;
#endif
}

} // namespace precision
