// What a device says of itself. Where a GPU is narrower than the OpenCL device, so is this one.

#include "device.hpp"

#include "entry.hpp"
#include "memory.hpp"
#include "opencl.hpp"

#include <chrono>
#include <cstdio>
#include <limits>

namespace software_driver {
namespace {

using opencl::device_info;
constexpr std::uint64_t nanoseconds_per_tick = 1'000'000'000 / counter::ticks_per_second;

std::uint64_t host_nanoseconds() {
  return std::chrono::nanoseconds{std::chrono::steady_clock::now().time_since_epoch()}.count();
}

amendment chosen_amendment = nullptr;

void amend(ze_device_handle_t handle, void* answer) {
  if (chosen_amendment) chosen_amendment(handle, static_cast<ze_base_properties_t*>(answer));
}

/// Checks the handle and the `stype`, and zeroes the answer.
template <class Structure>
Structure& answer(ze_device_handle_t handle, Structure* given, ze_structure_type_t type) {
  find<device>(handle);
  auto* const next = expect(given, type).pNext;
  *given = {};
  given->stype = type;
  given->pNext = next;
  return *given;
}

void get_device_properties(ze_device_handle_t handle, ze_device_properties_t* given) {
  const bool as_frequency = given->stype == ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2;
  auto& out =
      answer(handle, given, as_frequency ? given->stype : ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES);
  out.type = ZE_DEVICE_TYPE_CPU;
  out.vendorId = device_info<cl_uint>(CL_DEVICE_VENDOR_ID);
  out.coreClockRate = device_info<cl_uint>(CL_DEVICE_MAX_CLOCK_FREQUENCY);
  out.maxMemAllocSize = largest_allocation;
  out.numThreadsPerEU = out.physicalEUSimdWidth = out.numSubslicesPerSlice = out.numSlices = 1;
  out.numEUsPerSubslice = device_info<cl_uint>(CL_DEVICE_MAX_COMPUTE_UNITS);
  out.timerResolution = as_frequency ? counter::ticks_per_second : nanoseconds_per_tick;
  out.timestampValidBits = global_counter.bits();
  out.kernelTimestampValidBits = kernel_counter.bits();
  std::snprintf(out.name, sizeof out.name, "RefSYCL software driver on %.200s",
                opencl::device_text(CL_DEVICE_NAME).c_str());
  amend(handle, &out);
}

void get_compute_properties(ze_device_handle_t handle, ze_device_compute_properties_t* given) {
  auto& out = answer(handle, given, ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES);
  out.maxTotalGroupSize = out.maxGroupSizeX = out.maxGroupSizeY = out.maxGroupSizeZ = largest_group;
  out.maxGroupCountX = out.maxGroupCountY = out.maxGroupCountZ =
      std::numeric_limits<std::uint32_t>::max();
  out.maxSharedLocalMemory = local_memory_size();

  out.numSubGroupSizes = sub_group_sizes.size();
  std::ranges::copy(sub_group_sizes, out.subGroupSizes);
  amend(handle, &out);
}

void get_module_properties(ze_device_handle_t handle, ze_device_module_properties_t* given) {
  auto& out = answer(handle, given, ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES);
  out.spirvVersionSupported = ZE_MAKE_VERSION(1, has_shuffles() ? 3 : 2);
  out.maxArgumentsSize = largest_arguments;
  out.printfBufferSize = device_info<std::size_t>(CL_DEVICE_PRINTF_BUFFER_SIZE);

  const auto fp_flags = [](cl_device_info query) -> ze_device_fp_flags_t {
    // The first six flags have the same bits in both APIs.
    return device_info<cl_device_fp_config>(query) & (2 * CL_FP_FMA - 1);
  };
  constexpr cl_device_info half_fp_config = 0x1033;
  out.fp16flags = fp_flags(half_fp_config);
  out.fp32flags = fp_flags(CL_DEVICE_SINGLE_FP_CONFIG);
  out.fp64flags = fp_flags(CL_DEVICE_DOUBLE_FP_CONFIG);
  const auto extensions = opencl::device_text(CL_DEVICE_EXTENSIONS);
  const auto has = [&](const char* name) { return extensions.find(name) != std::string::npos; };
  if (has("cl_khr_fp16")) out.flags |= ZE_DEVICE_MODULE_FLAG_FP16;
  if (has("cl_khr_fp64")) out.flags |= ZE_DEVICE_MODULE_FLAG_FP64;
  if (has("cl_khr_int64_extended_atomics")) out.flags |= ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS;
  amend(handle, &out);
}

void get_queue_groups(ze_device_handle_t handle, std::uint32_t* count,
                      ze_command_queue_group_properties_t* groups) {
  std::uint32_t ordinal = 0;
  for (auto& given : to_fill(queue_group_count, count, groups)) {
    auto& out = answer(handle, &given, ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES);
    out.flags = ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY;
    if (ordinal == compute_group) out.flags |= ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE;
    out.maxMemoryFillPatternSize = largest_fill_pattern(ordinal++);
    out.numQueues = 1;
  }
}

void get_memories(ze_device_handle_t handle, std::uint32_t* count,
                  ze_device_memory_properties_t* memories) {
  for (auto& given : to_fill(1, count, memories)) {
    auto& memory = answer(handle, &given, ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES);
    memory.totalSize = memory_size();
    memory.maxClockRate = 1600;
  }
}

void get_caches(ze_device_handle_t handle, std::uint32_t* count,
                ze_device_cache_properties_t* caches) {
  for (auto& given : to_fill(1, count, caches)) {
    answer(handle, &given, ZE_STRUCTURE_TYPE_DEVICE_CACHE_PROPERTIES).cacheSize =
        device_info<cl_ulong>(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE);
    amend(handle, &given);
  }
}

void get_memory_access(ze_device_handle_t handle, ze_device_memory_access_properties_t* given) {
  auto& out = answer(handle, given, ZE_STRUCTURE_TYPE_DEVICE_MEMORY_ACCESS_PROPERTIES);
  out.deviceAllocCapabilities = ZE_MEMORY_ACCESS_CAP_FLAG_RW | ZE_MEMORY_ACCESS_CAP_FLAG_ATOMIC;
  out.hostAllocCapabilities = out.sharedSingleDeviceAllocCapabilities =
      out.deviceAllocCapabilities | ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT |
      ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT_ATOMIC;
  amend(handle, &out);
}

void can_access_peer(ze_device_handle_t handle, ze_device_handle_t peer, ze_bool_t* can) {
  *can = find<device>(handle) == find<device>(peer) ? 1 : 0;
}

void get_global_timestamps(ze_device_handle_t handle, std::uint64_t* host, std::uint64_t* ticks) {
  find<device>(handle);
  // Level Zero does not say which clock this is, so it is not one that a caller could guess.
  constexpr std::uint64_t host_clock_offset = 3'600'000'000'000;
  *host = host_nanoseconds() + host_clock_offset;
  *ticks = global_counter.read();
}

} // namespace

std::uint32_t local_memory_size() {
  return std::min<cl_ulong>(device_info<cl_ulong>(CL_DEVICE_LOCAL_MEM_SIZE), 64 * 1024);
}

bool has_shuffles() { return setting("REFSYCL_ZE_SHUFFLES", 1) != 0; }

void amend_descriptions(amendment amend) { chosen_amendment = amend; }

std::uint64_t counter::read() {
  const auto now = host_nanoseconds() / nanoseconds_per_tick;
  if (!first_reading_) first_reading_ = now;
  return (now - *first_reading_ - 1) % (std::uint64_t{1} << bits_);
}

} // namespace software_driver

ze_result_t zeGetDeviceProcAddrTable(ze_api_version_t /*version*/, ze_device_dditable_t* table) {
  using namespace software_driver;
  table->pfnGet = entry<"zeDeviceGet", get_devices>;
  table->pfnGetProperties = entry<"zeDeviceGetProperties", get_device_properties>;
  table->pfnGetComputeProperties = entry<"zeDeviceGetComputeProperties", get_compute_properties>;
  table->pfnGetModuleProperties = entry<"zeDeviceGetModuleProperties", get_module_properties>;
  table->pfnGetCommandQueueGroupProperties =
      entry<"zeDeviceGetCommandQueueGroupProperties", get_queue_groups>;
  table->pfnGetMemoryProperties = entry<"zeDeviceGetMemoryProperties", get_memories>;
  table->pfnGetCacheProperties = entry<"zeDeviceGetCacheProperties", get_caches>;
  table->pfnGetMemoryAccessProperties =
      entry<"zeDeviceGetMemoryAccessProperties", get_memory_access>;
  table->pfnCanAccessPeer = entry<"zeDeviceCanAccessPeer", can_access_peer>;
  table->pfnGetGlobalTimestamps = entry<"zeDeviceGetGlobalTimestamps", get_global_timestamps>;
  return ZE_RESULT_SUCCESS;
}
