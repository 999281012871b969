#pragma once

namespace sycl::info {

/// The kind of a device, or a set of kinds in a query.
/// @clause{enumerators-distinct} @clause{enumeration-types}
enum class device_type : int { cpu, gpu, accelerator, custom, automatic, host, all };

/// A way to divide a device into sub-devices.
enum class partition_property : int {
  no_partition,
  partition_equally,
  partition_by_counts,
  partition_by_affinity_domain,
};

/// The level of the memory hierarchy along which a device is divided.
enum class partition_affinity_domain : int {
  not_applicable,
  numa,
  L4_cache,
  L3_cache,
  L2_cache,
  L1_cache,
  next_partitionable,
};

/// A floating-point capability of a device.
/// @clause{device-fp-config-values}
enum class fp_config : int {
  denorm,
  inf_nan,
  round_to_nearest,
  round_to_zero,
  round_to_inf,
  fma,
  correctly_rounded_divide_sqrt,
  soft_float,
};

/// What a device's local memory is made of.
enum class local_mem_type : int { none, local, global };

/// How a device caches global memory.
enum class global_mem_cache_type : int { none, read_only, read_write };

/// The kinds of kernel that a device runs.
enum class execution_capability : int { exec_kernel, exec_native_kernel };

/// How far a command has come.
enum class event_command_status : int { submitted, running, complete };

} // namespace sycl::info
