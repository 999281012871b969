#pragma once

#include <type_traits>

namespace sycl {

/// A characteristic that a device may or may not have.
/// @clause{enumerators-distinct} @clause{enumeration-types}
enum class aspect : int {
  cpu,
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
  usm_system_allocations,
  ext_intel_free_memory, ///< @clause{dialect-free-memory}
};

/// Whether some device might have the aspect. Drivers are found at run time, so any might.
/// @clause{aspect-traits} @clause{aspect-traits-open}
template <aspect Aspect>
struct any_device_has : std::true_type {};

/// Whether every device is certain to have the aspect. No aspect is certain before run time.
/// @clause{aspect-traits} @clause{aspect-traits-open}
template <aspect Aspect>
struct all_devices_have : std::false_type {};

template <aspect Aspect>
inline constexpr bool any_device_has_v = any_device_has<Aspect>::value;

template <aspect Aspect>
inline constexpr bool all_devices_have_v = all_devices_have<Aspect>::value;

} // namespace sycl
