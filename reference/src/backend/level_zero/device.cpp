#include "level_zero/device.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <initializer_list>
#include <utility>

namespace refsycl::backend::level_zero {
namespace {

using sycl::aspect;
using sycl::detail::device_properties;
namespace info = sycl::info;

constexpr std::uint32_t intel = 0x8086;

template <class Structure, class Function>
Structure query(ze_structure_type_t type, const Function& get, ze_device_handle_t handle) {
  auto result = blank<Structure>(type);
  get(handle, &result);
  return result;
}

/// Adds to `list` each value whose flag is among `flags`.
template <class Value>
void add_flagged(std::vector<Value>& list, std::uint32_t flags,
                 std::initializer_list<std::pair<std::uint32_t, Value>> meanings) {
  for (const auto& [flag, value] : meanings)
    if ((flags & flag) != 0) list.push_back(value);
}

[[noreturn]] void leave_out(const device_properties& device, const std::string& reason) {
  throw sycl::exception{sycl::errc::platform, device.name + ' ' + reason};
}

// @clause{device-info-types}
void describe_identity(device_properties& out, const ze_device_properties_t& general,
                       const driver_facts& driver) {
  out.name = general.name;
  // @clause{device-vendor-id}
  out.vendor_id = general.vendorId;
  out.vendor = general.vendorId == intel ? "Intel(R) Corporation"
                                         : "Vendor " + std::to_string(general.vendorId);
  out.driver_version = driver.driver_version;
  out.version = out.backend_version = driver.api_version;
  // @clause{device-extensions}
  out.extensions = driver.extensions;
  out.profile = "FULL_PROFILE";
  // @clause{aspect-device-type}
  if (general.type == ZE_DEVICE_TYPE_GPU) {
    out.device_type = info::device_type::gpu;
    out.aspects.push_back(aspect::gpu);
  } else if (general.type == ZE_DEVICE_TYPE_CPU) {
    out.device_type = info::device_type::cpu;
    out.aspects.push_back(aspect::cpu);
  } else {
    out.device_type = info::device_type::accelerator;
    out.aspects.push_back(aspect::accelerator);
  }
  // @clause{aspect-runtime-features}
  out.aspects.insert(out.aspects.end(),
                     {aspect::online_compiler, aspect::online_linker, aspect::queue_profiling});
  out.execution_capabilities = {info::execution_capability::exec_kernel};
  // @clause{device-work-group-limits}
  out.max_compute_units =
      std::max(general.numSlices * general.numSubslicesPerSlice * general.numEUsPerSubslice, 1U);
  out.max_clock_frequency = general.coreClockRate;
  // @clause{device-memory-limits}
  out.address_bits = 64;
  // @clause{device-byte-order} @clause{device-available}
  out.is_endian_little = out.is_available = out.preferred_interop_user_sync = true;
}

// @clause{device-work-group-limits}
void describe_work_groups(device_properties& out, ze_device_handle_t handle) {
  const auto compute = query<ze_device_compute_properties_t>(
      ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES, ze().DeviceGetComputeProperties, handle);
  out.max_work_item_dimensions = 3;
  out.max_work_group_size = compute.maxTotalGroupSize;
  out.max_work_item_sizes = {compute.maxGroupSizeX, compute.maxGroupSizeY, compute.maxGroupSizeZ};
  // @clause{khr-max-work-group-range}
  out.max_work_groups = {compute.maxGroupCountX, compute.maxGroupCountY, compute.maxGroupCountZ};
  // @clause{device-memory-limits}
  out.local_mem_size = compute.maxSharedLocalMemory;
  // @clause{device-memory-limits}
  out.local_mem_type = out.device_type == info::device_type::cpu ? info::local_mem_type::global
                                                                 : info::local_mem_type::local;
  const auto sizes = std::min<std::uint32_t>(compute.numSubGroupSizes, ZE_SUBGROUPSIZE_COUNT);
  out.sub_group_sizes.assign(compute.subGroupSizes, compute.subGroupSizes + sizes);
  if (out.sub_group_sizes.empty()) out.sub_group_sizes = {1};
  out.max_num_sub_groups = compute.maxTotalGroupSize / std::ranges::min(out.sub_group_sizes);
}

std::vector<info::fp_config> fp_config(ze_device_fp_flags_t flags) {
  using enum info::fp_config;
  std::vector<info::fp_config> config;
  add_flagged(config, flags,
              {{ZE_DEVICE_FP_FLAG_DENORM, denorm},
               {ZE_DEVICE_FP_FLAG_INF_NAN, inf_nan},
               {ZE_DEVICE_FP_FLAG_ROUND_TO_NEAREST, round_to_nearest},
               {ZE_DEVICE_FP_FLAG_ROUND_TO_ZERO, round_to_zero},
               {ZE_DEVICE_FP_FLAG_ROUND_TO_INF, round_to_inf},
               {ZE_DEVICE_FP_FLAG_FMA, fma},
               {ZE_DEVICE_FP_FLAG_ROUNDED_DIVIDE_SQRT, correctly_rounded_divide_sqrt},
               {ZE_DEVICE_FP_FLAG_SOFT_FLOAT, soft_float}});
  return config;
}

code_abilities abilities_of(const device_properties& device, std::uint32_t spirv_version) {
  using enum code_feature;
  // Level Zero's SPIR-V guide asks every device for the first three.
  code_abilities result{ZE_MAJOR_VERSION(spirv_version) * 10 + ZE_MINOR_VERSION(spirv_version),
                        bit_of(generic_pointers) | bit_of(work_group_collectives) |
                            bit_of(sub_groups) | bit_of(required_sub_group_size)};
  // Intel's driver for GPUs has the compiler of its OpenCL, which has shuffles, but many of its
  // releases list neither the extension nor the version of SPIR-V that shuffles take.
  if (std::ranges::count(device.extensions, "ZE_extension_subgroups") != 0 ||
      (device.vendor_id == intel && device.device_type == info::device_type::gpu)) {
    result.features |= bit_of(sub_group_shuffles);
    result.architecture = std::max(result.architecture, 13U);
  }
  return result;
}

// @clause{device-vector-widths} @clause{device-fp-config} @clause{device-absent-fp-types}
void describe_kernels(device_properties& out, const ze_device_module_properties_t& modules) {
  if (modules.spirvVersionSupported == 0) leave_out(out, "takes no SPIR-V");
  constexpr std::size_t least_that_sycl_allows = 1024;
  static_assert(largest_body_by_value + sizeof(void*) <= least_that_sycl_allows);
  // @clause{device-memory-limits}
  if (modules.maxArgumentsSize < least_that_sycl_allows)
    leave_out(out,
              "takes only " + std::to_string(modules.maxArgumentsSize) + " bytes of arguments");
  // @clause{device-memory-limits}
  out.max_parameter_size = modules.maxArgumentsSize;
  // @clause{device-printf-buffer}
  out.printf_buffer_size = modules.printfBufferSize;
  // @clause{aspect-kernel-features}
  add_flagged(out.aspects, modules.flags,
              {{ZE_DEVICE_MODULE_FLAG_FP16, aspect::fp16},
               {ZE_DEVICE_MODULE_FLAG_FP64, aspect::fp64},
               {ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS, aspect::atomic64}});

  // Level Zero has no query for vector widths: a work-item is one channel of the hardware's vector.
  out.preferred_vector_width_char = out.native_vector_width_char = 1;
  out.preferred_vector_width_short = out.native_vector_width_short = 1;
  out.preferred_vector_width_int = out.native_vector_width_int = 1;
  out.preferred_vector_width_long = out.native_vector_width_long = 1;
  out.preferred_vector_width_float = out.native_vector_width_float = 1;
  out.single_fp_config = fp_config(modules.fp32flags);
  if ((modules.flags & ZE_DEVICE_MODULE_FLAG_FP16) != 0) {
    out.preferred_vector_width_half = out.native_vector_width_half = 1;
    out.half_fp_config = fp_config(modules.fp16flags);
  }
  if ((modules.flags & ZE_DEVICE_MODULE_FLAG_FP64) != 0) {
    out.preferred_vector_width_double = out.native_vector_width_double = 1;
    // SYCL has this flag for the narrower types only.
    out.double_fp_config = fp_config(modules.fp64flags & ~ZE_DEVICE_FP_FLAG_ROUNDED_DIVIDE_SQRT);
  }

  // Nor for these: its SPIR-V environment asks every device for all orders and scopes.
  using order = sycl::memory_order;
  using scope = sycl::memory_scope;
  // @clause{device-atomic-orders}
  out.atomic_memory_order_capabilities = out.atomic_fence_order_capabilities = {
      order::relaxed, order::acquire, order::release, order::acq_rel, order::seq_cst};
  // @clause{device-atomic-scopes} @clause{device-fence-scopes}
  out.atomic_memory_scope_capabilities = out.atomic_fence_scope_capabilities = {
      scope::work_item, scope::sub_group, scope::work_group, scope::device, scope::system};
  // @clause{device-atomic-scopes}
  std::erase(out.atomic_memory_scope_capabilities, scope::work_item); // For fences only.
}

// @clause{aspect-usm} @clause{device-global-memory} @clause{device-memory-limits}
void describe_memory(device_properties& out, const ze_device_properties_t& general,
                     ze_device_handle_t handle) {
  for (const auto& memory :
       enumerate(blank<ze_device_memory_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES),
                 ze().DeviceGetMemoryProperties, handle)) {
    out.global_mem_size += memory.totalSize;
    // @clause{dialect-memory-clock}
    out.memory_clock_rate = std::max(out.memory_clock_rate, memory.maxClockRate);
  }
  for (const auto& cache :
       enumerate(blank<ze_device_cache_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_CACHE_PROPERTIES),
                 ze().DeviceGetCacheProperties, handle))
    out.global_mem_cache_size = std::max<std::uint64_t>(out.global_mem_cache_size, cache.cacheSize);
  if (out.global_mem_cache_size != 0) {
    out.global_mem_cache_type = info::global_mem_cache_type::read_write;
    out.global_mem_cache_line_size = 64;
  }
  out.max_mem_alloc_size = out.max_constant_buffer_size = general.maxMemAllocSize;
  out.max_constant_args = out.max_parameter_size / sizeof(void*);
  // @clause{device-base-alignment} @clause{device-base-alignment-vectors}
  out.mem_base_addr_align = 128 * 8; // The widest SYCL type: 16 elements of 64 bits.
  out.error_correction_support = (general.flags & ZE_DEVICE_PROPERTY_FLAG_ECC) != 0;
  out.host_unified_memory = (general.flags & ZE_DEVICE_PROPERTY_FLAG_INTEGRATED) != 0;

  const auto access =
      query<ze_device_memory_access_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_MEMORY_ACCESS_PROPERTIES,
                                                  ze().DeviceGetMemoryAccessProperties, handle);
  constexpr auto usable = ZE_MEMORY_ACCESS_CAP_FLAG_RW;
  // @clause{usm-concurrent-access}
  constexpr auto atomic = ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT_ATOMIC;
  add_flagged(out.aspects, access.deviceAllocCapabilities,
              {{usable, aspect::usm_device_allocations}});
  add_flagged(
      out.aspects, access.hostAllocCapabilities,
      {{usable, aspect::usm_host_allocations}, {atomic, aspect::usm_atomic_host_allocations}});
  add_flagged(
      out.aspects, access.sharedSingleDeviceAllocCapabilities,
      {{usable, aspect::usm_shared_allocations}, {atomic, aspect::usm_atomic_shared_allocations}});
  // @clause{usm-system-memory}
  add_flagged(out.aspects, access.sharedSystemAllocCapabilities,
              {{usable, aspect::usm_system_allocations}});
}

} // namespace

device::device(ze_device_handle_t handle, const driver_facts& driver)
    : device(handle, driver,
             query<ze_device_properties_t>(ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2,
                                           ze().DeviceGetProperties, handle)) {}

device::device(ze_device_handle_t handle, const driver_facts& driver,
               const ze_device_properties_t& general)
    : handle_(handle), clock_(handle, general) {
  describe_identity(properties_, general, driver);
  const auto modules = query<ze_device_module_properties_t>(
      ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES, ze().DeviceGetModuleProperties, handle);
  describe_kernels(properties_, modules);
  abilities_ = abilities_of(properties_, modules.spirvVersionSupported);
  describe_work_groups(properties_, handle);
  describe_memory(properties_, general, handle);
  properties_.profiling_timer_resolution =
      static_cast<std::size_t>(std::ceil(clock_.tick_nanoseconds()));
  choose_queue_group();
}

void device::choose_queue_group() {
  const auto groups = enumerate(
      blank<ze_command_queue_group_properties_t>(ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES),
      ze().DeviceGetCommandQueueGroupProperties, handle_);
  const auto group = std::ranges::find_if(groups, [](const auto& candidate) {
    return (candidate.flags & ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE) != 0;
  });
  if (group == groups.end()) leave_out(properties_, "has no queue that runs kernels");
  queue_group_ = group - groups.begin();
  largest_fill_pattern_ =
      std::bit_floor(std::clamp<std::size_t>(group->maxMemoryFillPatternSize, 1, 128));
}

} // namespace refsycl::backend::level_zero
