#pragma once

#include <sycl/aspect.hpp>
#include <sycl/info/enums.hpp>
#include <sycl/memory_model.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace sycl::detail {

/// The answers to a platform's information queries. Each member is named after its descriptor.
struct platform_properties {
  std::string name, vendor, version, profile;
  std::vector<std::string> extensions;
};

/// The answers to a device's information queries. Each member is named after its descriptor.
struct device_properties {
  info::device_type device_type{};
  std::string name, vendor, driver_version, profile, version, backend_version;
  std::uint32_t vendor_id{}, max_compute_units{}, max_clock_frequency{}, address_bits{};
  std::vector<aspect> aspects;
  std::vector<std::string> extensions, built_in_kernels;
  std::vector<info::execution_capability> execution_capabilities;
  bool is_endian_little{}, is_available{}, preferred_interop_user_sync{};
  std::size_t profiling_timer_resolution{}, printf_buffer_size{}, max_parameter_size{};

  std::uint32_t max_work_item_dimensions{}, max_num_sub_groups{};
  std::size_t max_work_group_size{};
  std::array<std::size_t, 3> max_work_item_sizes{}; ///< x, y, z: x is SYCL's last dimension.
  std::array<std::size_t, 3> max_work_groups{};     ///< x, y, z.
  std::vector<std::size_t> sub_group_sizes;

  std::uint32_t preferred_vector_width_char{}, preferred_vector_width_short{},
      preferred_vector_width_int{}, preferred_vector_width_long{}, preferred_vector_width_float{},
      preferred_vector_width_double{}, preferred_vector_width_half{};
  std::uint32_t native_vector_width_char{}, native_vector_width_short{}, native_vector_width_int{},
      native_vector_width_long{}, native_vector_width_float{}, native_vector_width_double{},
      native_vector_width_half{};
  std::vector<info::fp_config> half_fp_config, single_fp_config, double_fp_config;

  std::uint64_t global_mem_size{}, max_mem_alloc_size{}, global_mem_cache_size{}, local_mem_size{},
      max_constant_buffer_size{};
  std::uint32_t mem_base_addr_align{}; ///< In bits.
  std::uint32_t memory_clock_rate{};   ///< In MHz, or zero if the driver does not tell.
  std::uint32_t global_mem_cache_line_size{}, max_constant_args{};
  info::global_mem_cache_type global_mem_cache_type{};
  info::local_mem_type local_mem_type{};
  bool error_correction_support{}, host_unified_memory{};
  std::vector<memory_order> atomic_memory_order_capabilities, atomic_fence_order_capabilities;
  std::vector<memory_scope> atomic_memory_scope_capabilities, atomic_fence_scope_capabilities;

  std::uint32_t max_read_image_args{}, max_write_image_args{}, max_samplers{};
  std::size_t image2d_max_width{}, image2d_max_height{}, image3d_max_width{}, image3d_max_height{},
      image3d_max_depth{}, image_max_buffer_size{};
};

} // namespace sycl::detail
