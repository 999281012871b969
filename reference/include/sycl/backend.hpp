#pragma once

#define SYCL_BACKEND_EXT_REFSYCL_HOST 1
#define SYCL_BACKEND_OPENCL 1
#define SYCL_BACKEND_EXT_ONEAPI_LEVEL_ZERO 1

namespace sycl {

/// The programming interface through which a platform's devices are driven.
/// @clause{generic-backend-guard}
enum class backend : int {
  ext_refsycl_host,
  opencl,
  ext_oneapi_level_zero,
};

} // namespace sycl
