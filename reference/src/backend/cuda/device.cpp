#include "cuda/device.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace refsycl::backend::cuda {

using sycl::aspect;

device::device(int handle, const std::string& driver_version)
    : handle_(handle),
      architecture_(attribute(device_attribute::major) * 10 + attribute(device_attribute::minor)),
      max_pitch_(attribute(device_attribute::max_pitch)) {
  describe_identity(driver_version);
  // @clause{cuda-platform}
  if (architecture_ < 70)
    throw sycl::exception{sycl::errc::platform, properties_.name + " has compute capability " +
                                                    properties_.version + ", not 7.0 or later"};
  describe_work_groups();
  describe_arithmetic();
  describe_memory();
}

// @clause{cuda-native-device}
void* device::native() const { return std::bit_cast<void*>(std::intptr_t{handle_}); }

std::size_t device::attribute(device_attribute which, int offset) const {
  return ask(cu().DeviceGetAttribute, device_attribute{static_cast<int>(which) + offset}, handle_);
}

// @clause{cuda-native-context}
context_handle device::primary_context() {
  const std::scoped_lock lock{mutex_};
  if (primary_ == nullptr) primary_ = ask(cu().DevicePrimaryCtxRetain, handle_);
  return primary_;
}

// @clause{cuda-device-memory}
std::optional<std::uint64_t> device::free_memory() {
  const current_context entered{primary_context()};
  std::size_t unused = 0, total = 0;
  cu().MemGetInfo(&unused, &total);
  if (unused > most_free_) most_free_ = unused;
  return unused;
}

// @clause{cuda-shared-limit}
bool device::has_room_for(std::size_t bytes) {
  const std::size_t unused = free_memory().value_or(0);
  return bytes <= unused && promised + bytes <= most_free_;
}

// @clause{cuda-device}
void device::describe_identity(const std::string& driver_version) {
  auto& out = properties_;
  std::array<char, 256> name{};
  cu().DeviceGetName(name.data(), name.size() - 1, handle_);
  out.name = name.data();
  out.vendor = "NVIDIA Corporation";
  out.vendor_id = 0x10de;
  out.driver_version = driver_version;
  out.version = out.backend_version =
      std::to_string(architecture_ / 10) + '.' + std::to_string(architecture_ % 10);
  out.profile = "FULL_PROFILE";
  out.device_type = sycl::info::device_type::gpu;
  out.aspects = {aspect::gpu,
                 aspect::fp16,
                 aspect::fp64,
                 aspect::atomic64,
                 aspect::online_linker,
                 aspect::online_compiler,
                 aspect::queue_profiling};
  out.execution_capabilities = {sycl::info::execution_capability::exec_kernel};
  out.max_compute_units = attribute(device_attribute::multiprocessors);
  out.max_clock_frequency = attribute(device_attribute::clock_rate) / 1000;
  out.address_bits = 64;
  out.is_endian_little = out.is_available = out.preferred_interop_user_sync = true;
  out.profiling_timer_resolution = 500; // What the documentation of cuEventElapsedTime gives.
  out.printf_buffer_size = std::size_t{1} << 20;
  out.max_parameter_size = 4096;
}

// @clause{cuda-device}
void device::describe_work_groups() {
  auto& out = properties_;
  out.max_work_item_dimensions = 3;
  out.max_work_group_size = attribute(device_attribute::max_threads);
  for (int axis = 0; axis < 3; ++axis) {
    out.max_work_item_sizes[axis] = attribute(device_attribute::max_block_x, axis);
    out.max_work_groups[axis] = attribute(device_attribute::max_grid_x, axis);
  }
  out.sub_group_sizes = {warp_size};
  out.max_num_sub_groups = out.max_work_group_size / warp_size;
  // @clause{cuda-local-memory}
  out.local_mem_size = attribute(device_attribute::largest_shared_memory);
  out.local_mem_type = sycl::info::local_mem_type::local;
}

void device::describe_arithmetic() {
  auto& out = properties_;
  for (std::uint32_t* width : {&out.preferred_vector_width_char, &out.preferred_vector_width_short,
                               &out.preferred_vector_width_int, &out.preferred_vector_width_long,
                               &out.preferred_vector_width_half, &out.preferred_vector_width_float,
                               &out.preferred_vector_width_double, &out.native_vector_width_char,
                               &out.native_vector_width_short, &out.native_vector_width_int,
                               &out.native_vector_width_long, &out.native_vector_width_half,
                               &out.native_vector_width_float, &out.native_vector_width_double})
    *width = 1;
  using enum sycl::info::fp_config;
  out.half_fp_config = out.single_fp_config =
      out.double_fp_config = {denorm, inf_nan, round_to_nearest, round_to_zero, round_to_inf, fma};
  // Some of libclc's functions on float flush subnormal numbers.
  std::erase(out.single_fp_config, denorm);
  out.single_fp_config.push_back(correctly_rounded_divide_sqrt);

  using order = sycl::memory_order;
  using scope = sycl::memory_scope;
  out.atomic_memory_order_capabilities = out.atomic_fence_order_capabilities = {
      order::relaxed, order::acquire, order::release, order::acq_rel, order::seq_cst};
  out.atomic_memory_scope_capabilities = out.atomic_fence_scope_capabilities = {
      scope::sub_group, scope::work_group, scope::device, scope::system};
  out.atomic_fence_scope_capabilities.insert(out.atomic_fence_scope_capabilities.begin(),
                                             scope::work_item);
}

// @clause{cuda-device-memory}
void device::describe_memory() {
  auto& out = properties_;
  out.global_mem_size = out.max_mem_alloc_size = ask(cu().DeviceTotalMem, handle_);
  out.memory_clock_rate = attribute(device_attribute::memory_clock_rate) / 1000;
  out.global_mem_cache_size = attribute(device_attribute::l2_cache_size);
  out.global_mem_cache_type = sycl::info::global_mem_cache_type::read_write;
  out.global_mem_cache_line_size = 128;
  out.max_constant_buffer_size = attribute(device_attribute::constant_memory);
  out.max_constant_args = out.max_parameter_size / sizeof(void*);
  out.mem_base_addr_align = 128 * 8; // The widest SYCL type: 16 elements of 64 bits.
  out.error_correction_support = attribute(device_attribute::ecc_enabled) != 0;
  out.host_unified_memory = attribute(device_attribute::integrated) != 0;

  // @clause{cuda-usm}
  out.aspects.insert(out.aspects.end(),
                     {aspect::usm_device_allocations, aspect::usm_host_allocations,
                      aspect::ext_intel_free_memory});
  // @clause{cuda-usm}
  for (const auto& [sign, implied] :
       {std::pair{device_attribute::host_native_atomics, aspect::usm_atomic_host_allocations},
        {device_attribute::managed_memory, aspect::usm_shared_allocations},
        {device_attribute::concurrent_managed_access, aspect::usm_atomic_shared_allocations}})
    if (attribute(sign) != 0) out.aspects.push_back(implied);
}

} // namespace refsycl::backend::cuda
