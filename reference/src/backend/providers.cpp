#include "backend/interface.hpp"

#include <array>

namespace refsycl::backend {

// @clause{model-backend-generic} @clause{model-backends-active}
std::span<const provider> providers() {
  static constexpr std::array all{
      provider{sycl::backend::ext_refsycl_host, "host", discover_host},
      // Before OpenCL, for a program that takes the first GPU of a list.
      provider{sycl::backend::ext_oneapi_cuda, "cuda", discover_cuda},
      provider{sycl::backend::opencl, "opencl", discover_opencl},
      provider{sycl::backend::ext_oneapi_level_zero, "level_zero", discover_level_zero},
      provider{sycl::backend::ext_oneapi_native_cpu, "native_cpu", discover_native_cpu},
  };
  return all;
}

} // namespace refsycl::backend
