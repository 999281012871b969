#pragma once

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>

namespace support {

/// The aspects that SYCL 2020 defines.
inline constexpr std::array core_aspects = [] {
  using enum sycl::aspect;
  return std::array{cpu,
                    gpu,
                    accelerator,
                    custom,
                    emulated,
                    host_debuggable,
                    fp16,
                    fp64,
                    atomic64,
                    image,
                    online_compiler,
                    online_linker,
                    queue_profiling,
                    usm_device_allocations,
                    usm_host_allocations,
                    usm_atomic_host_allocations,
                    usm_shared_allocations,
                    usm_atomic_shared_allocations,
                    usm_system_allocations};
}();

} // namespace support

/// Skips the test if a device lacks an aspect: `SKIP_UNLESS_ASPECT(queue.get_device(), fp64)`.
#define SKIP_UNLESS_ASPECT(device, name)                                                           \
  do {                                                                                             \
    if (!(device).has(::sycl::aspect::name)) SKIP("the device lacks aspect::" #name);              \
  } while (false)
