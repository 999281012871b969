// The native CPU back end: the host's processors again, running the device pass's code.

#include "host/pool_platform.hpp"
#include "host_execution/properties.hpp"
#include "native_cpu/kernel.hpp"

#include <sycl/detail/abi/cpu_kernel.hpp>

#ifdef __x86_64__
#define _Bool bool // NOLINT(bugprone-reserved-identifier): the header is written for C.
#include <sys/platform/x86.h>
#undef _Bool
#endif

namespace refsycl::backend {

#ifdef __x86_64__

namespace native_cpu {
namespace {

/// Asks the C library, so that `GLIBC_TUNABLES` can take a feature away.
/// @clause{native-cpu-dispatch}
bool has_avx2_level() {
  return CPU_FEATURE_ACTIVE(AVX2) && CPU_FEATURE_ACTIVE(FMA) && CPU_FEATURE_ACTIVE(F16C) &&
         CPU_FEATURE_ACTIVE(BMI1) && CPU_FEATURE_ACTIVE(BMI2) && CPU_FEATURE_ACTIVE(LZCNT) &&
         CPU_FEATURE_ACTIVE(MOVBE);
}

// @clause{native-cpu-device}
sycl::detail::device_properties describe_device() {
  auto device = host_execution::describe_device("RefSYCL native CPU device");
  std::erase(device.aspects, sycl::aspect::image);
  std::erase(device.aspects, sycl::aspect::host_debuggable);
  device.max_work_group_size = device.max_num_sub_groups = sycl::detail::largest_cpu_work_group;
  device.max_work_item_sizes.fill(device.max_work_group_size);
  return device;
}

} // namespace
} // namespace native_cpu

discovery discover_native_cpu() {
  return host::make_pool_platform(
      {.platform = host_execution::describe_platform("RefSYCL native CPU"),
       .device = native_cpu::describe_device(),
       .code = {code_format::native_cpu,
                native_cpu::has_avx2_level() ? sycl::detail::cpu_architecture_avx2 : 0},
       .make_kernel = native_cpu::make_kernel});
}

#else

discovery discover_native_cpu() { return {{}, {"it needs an x86-64 processor"}}; }

#endif

} // namespace refsycl::backend
