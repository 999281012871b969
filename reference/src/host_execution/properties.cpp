#include "host_execution/properties.hpp"

#include "host_execution/settings.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <ctime>
#include <fstream>
#include <limits>
#include <map>
#include <unistd.h>

namespace refsycl::host_execution {
namespace {

using sycl::detail::device_properties;

/// The fields of the first processor in /proc/cpuinfo.
class processor {
public:
  processor() {
    std::ifstream file{"/proc/cpuinfo"};
    for (std::string line; std::getline(file, line) && !line.empty();) {
      const std::size_t colon = line.find(": ");
      if (colon != std::string::npos)
        fields_[line.substr(0, line.find_first_of("\t:"))] = line.substr(colon + 2);
    }
  }

  std::string field(const std::string& name, const char* fallback) const {
    const auto found = fields_.find(name);
    return found == fields_.end() ? fallback : found->second;
  }

  bool has(const std::string& flag) const {
    return (' ' + field("flags", "") + ' ').find(' ' + flag + ' ') != std::string::npos;
  }

private:
  std::map<std::string, std::string> fields_;
};

std::uint64_t system_value(int name, std::uint64_t fallback = 0) {
  const long value = sysconf(name);
  return value > 0 ? value : fallback;
}

// @clause{device-vector-widths} @clause{device-fp-config}
void describe_processor(device_properties& p) {
  const processor cpu;
  // @clause{device-info-types}
  p.name += " (" + cpu.field("model name", "unknown processor") + ")";
  // @clause{device-info-types}
  p.vendor = cpu.field("vendor_id", "unknown");
  // @clause{device-vendor-id}
  p.vendor_id = p.vendor == "GenuineIntel" ? 0x8086 : p.vendor == "AuthenticAMD" ? 0x1022 : 0;
  // @clause{device-info-types}
  p.max_clock_frequency = std::strtoul(cpu.field("cpu MHz", "0").c_str(), nullptr, 10);

  const std::uint32_t bytes = cpu.has("avx512f") ? 64 : cpu.has("avx2") ? 32 : 16;
  p.preferred_vector_width_char = p.native_vector_width_char = bytes;
  p.preferred_vector_width_short = p.native_vector_width_short = bytes / 2;
  p.preferred_vector_width_int = p.native_vector_width_int = bytes / 4;
  p.preferred_vector_width_long = p.native_vector_width_long = bytes / 8;
  p.preferred_vector_width_half = p.native_vector_width_half = bytes / 4; // Computed as float.
  p.preferred_vector_width_float = p.native_vector_width_float = bytes / 4;
  p.preferred_vector_width_double = p.native_vector_width_double = bytes / 8;

  using enum sycl::info::fp_config;
  p.double_fp_config = {denorm, inf_nan, round_to_nearest, round_to_zero, round_to_inf, fma};
  p.single_fp_config = p.double_fp_config;
  p.single_fp_config.push_back(correctly_rounded_divide_sqrt);
  p.half_fp_config = {denorm, inf_nan, round_to_nearest, soft_float};
}

// @clause{device-work-group-limits}
void describe_execution(device_properties& p) {
  // @clause{host-threads}
  p.max_compute_units = current_settings().threads;
  p.max_work_item_dimensions = 3;
  p.max_work_group_size = largest_work_group;
  p.max_work_item_sizes.fill(largest_work_group);
  // @clause{khr-max-work-group-range}
  p.max_work_groups.fill(std::numeric_limits<std::size_t>::max());
  p.sub_group_sizes = {1, 2, 4, 8, 16, 32, 64};
  p.max_num_sub_groups = largest_work_group;
  p.execution_capabilities = {sycl::info::execution_capability::exec_kernel};
  // @clause{device-printf-buffer}
  // @clause{device-memory-limits}
  p.max_parameter_size = p.printf_buffer_size = std::size_t{1} << 20;

  timespec resolution{};
  // @clause{device-info-types}
  clock_getres(CLOCK_MONOTONIC, &resolution);
  // @clause{device-info-types}
  p.profiling_timer_resolution = std::max<std::size_t>(1, resolution.tv_nsec);
}

// @clause{device-global-memory} @clause{device-memory-limits} @clause{device-image-limits}
void describe_memory(device_properties& p) {
  p.address_bits = std::numeric_limits<std::uintptr_t>::digits;
  // @clause{device-byte-order}
  p.is_endian_little = std::endian::native == std::endian::little;
  p.host_unified_memory = true;
  p.global_mem_size = system_value(_SC_PHYS_PAGES) * system_value(_SC_PAGESIZE);
  p.max_mem_alloc_size = p.max_constant_buffer_size = p.global_mem_size;
  p.max_constant_args = 1024;
  // @clause{device-base-alignment} @clause{device-base-alignment-vectors}
  p.mem_base_addr_align = 128 * 8;
  p.global_mem_cache_type = sycl::info::global_mem_cache_type::read_write;
  p.global_mem_cache_line_size = system_value(_SC_LEVEL1_DCACHE_LINESIZE, 64);
  p.global_mem_cache_size =
      system_value(_SC_LEVEL3_CACHE_SIZE, system_value(_SC_LEVEL2_CACHE_SIZE));
  p.local_mem_type = sycl::info::local_mem_type::global;
  p.local_mem_size = local_memory_size;

  using enum sycl::memory_order;
  using enum sycl::memory_scope;
  // @clause{device-atomic-orders} @clause{memory-order-support}
  p.atomic_memory_order_capabilities = {relaxed, acquire, release, acq_rel, seq_cst};
  // @clause{device-atomic-scopes} @clause{memory-scope-support}
  p.atomic_memory_scope_capabilities = {sub_group, work_group, device, system};
  // @clause{device-atomic-orders}
  p.atomic_fence_order_capabilities = p.atomic_memory_order_capabilities;
  // @clause{device-fence-scopes}
  p.atomic_fence_scope_capabilities = {work_item, sub_group, work_group, device, system};

  p.max_read_image_args = p.max_write_image_args = p.max_samplers = 128;
  p.image2d_max_width = p.image2d_max_height = 16384;
  p.image3d_max_width = p.image3d_max_height = p.image3d_max_depth = 2048;
  p.image_max_buffer_size = std::size_t{1} << 27;
}

} // namespace

// @clause{platform-info-strings} @clause{platform-info-values}
sycl::detail::platform_properties describe_platform(const char* name) {
  return {.name = name,
          .vendor = "RefSYCL",
          .version = REFSYCL_VERSION,
          .profile = "FULL_PROFILE",
          .extensions = {}};
}

// @clause{device-info-types}
device_properties describe_device(const char* kind) {
  device_properties p;
  p.name = kind;
  // @clause{aspect-device-type}
  p.device_type = sycl::info::device_type::cpu;
  p.version = p.driver_version = p.backend_version = REFSYCL_VERSION;
  p.profile = "FULL_PROFILE";
  // @clause{device-available}
  p.is_available = true;

  using enum sycl::aspect;
  // @clause{usm-system-memory} @clause{usm-concurrent-access} @clause{aspect-device-type}
  // @clause{aspect-emulated-debuggable} @clause{aspect-kernel-features}
  // @clause{aspect-runtime-features} @clause{aspect-usm} @clause{aspect-implications}
  // @clause{host-device} @clause{atomic-with-host}
  p.aspects = {cpu,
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
               ext_intel_free_memory};
  describe_processor(p);
  describe_execution(p);
  // @clause{device-global-memory}
  describe_memory(p);
  return p;
}

} // namespace refsycl::host_execution
