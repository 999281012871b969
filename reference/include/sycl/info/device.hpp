#pragma once

// The descriptors of `device::get_info`.

#include <sycl/detail/abi/portability.hpp>
#include <sycl/detail/runtime/device_properties.hpp>
#include <sycl/range.hpp>

namespace sycl {

class device;
class platform;

namespace detail {

const device_properties& properties_of(const device& subject);
bool has_aspect(const device& subject, aspect wanted);
/// Throws `errc::invalid` for a device of another back end.
const device_properties& opencl_properties_of(const device& subject);

template <auto Member, auto Properties = &properties_of>
struct device_field {
  using return_type = std::remove_cvref_t<decltype(std::declval<device_properties>().*Member)>;
  static return_type query(const device& subject) { return Properties(subject).*Member; }
};

template <auto Member>
using opencl_field = device_field<Member, &opencl_properties_of>;

/// Sizes that the properties hold along x, y and z.
// @clause{device-work-group-limits}
template <auto Member, int Dimensions>
struct device_extent {
  using return_type = range<Dimensions>;
  static return_type query(const device& subject) {
    const auto& sizes = properties_of(subject).*Member;
    if constexpr (Dimensions == 1)
      return return_type{sizes[0]};
    else if constexpr (Dimensions == 2)
      return {sizes[1], sizes[0]};
    else
      return {sizes[2], sizes[1], sizes[0]};
  }
};

// @clause{device-deprecated-aspect-queries}
template <aspect Aspect>
struct device_aspect {
  using return_type = bool;
  static bool query(const device& subject) { return has_aspect(subject, Aspect); }
};

/// No device can be partitioned, so each of these answers with its type's zero.
/// @clause{device-partition-limits} @clause{device-no-partition}
// @clause{device-root-has-no-parent}
template <class T>
struct partition_field {
  using return_type = T;
  static T query(const device& /*subject*/) { return {}; }
};

} // namespace detail

namespace info::device {

struct device_type : detail::device_field<&detail::device_properties::device_type> {};
struct vendor_id : detail::device_field<&detail::device_properties::vendor_id> {};
struct max_compute_units : detail::device_field<&detail::device_properties::max_compute_units> {};
struct max_work_item_dimensions
    : detail::device_field<&detail::device_properties::max_work_item_dimensions> {};
struct max_work_group_size : detail::device_field<&detail::device_properties::max_work_group_size> {
};
struct max_num_sub_groups : detail::device_field<&detail::device_properties::max_num_sub_groups> {};
struct sub_group_sizes : detail::device_field<&detail::device_properties::sub_group_sizes> {};
struct preferred_vector_width_char
    : detail::device_field<&detail::device_properties::preferred_vector_width_char> {};
struct preferred_vector_width_short
    : detail::device_field<&detail::device_properties::preferred_vector_width_short> {};
struct preferred_vector_width_int
    : detail::device_field<&detail::device_properties::preferred_vector_width_int> {};
struct preferred_vector_width_long
    : detail::device_field<&detail::device_properties::preferred_vector_width_long> {};
struct preferred_vector_width_long_long
    : detail::device_field<&detail::device_properties::preferred_vector_width_long> {};
struct preferred_vector_width_float
    : detail::device_field<&detail::device_properties::preferred_vector_width_float> {};
struct preferred_vector_width_double
    : detail::device_field<&detail::device_properties::preferred_vector_width_double> {};
struct preferred_vector_width_half
    : detail::device_field<&detail::device_properties::preferred_vector_width_half> {};
struct native_vector_width_char
    : detail::device_field<&detail::device_properties::native_vector_width_char> {};
struct native_vector_width_short
    : detail::device_field<&detail::device_properties::native_vector_width_short> {};
struct native_vector_width_int
    : detail::device_field<&detail::device_properties::native_vector_width_int> {};
struct native_vector_width_long
    : detail::device_field<&detail::device_properties::native_vector_width_long> {};
struct native_vector_width_long_long
    : detail::device_field<&detail::device_properties::native_vector_width_long> {};
struct native_vector_width_float
    : detail::device_field<&detail::device_properties::native_vector_width_float> {};
struct native_vector_width_double
    : detail::device_field<&detail::device_properties::native_vector_width_double> {};
struct native_vector_width_half
    : detail::device_field<&detail::device_properties::native_vector_width_half> {};
struct max_clock_frequency : detail::device_field<&detail::device_properties::max_clock_frequency> {
};
struct address_bits : detail::device_field<&detail::device_properties::address_bits> {};
struct max_mem_alloc_size : detail::device_field<&detail::device_properties::max_mem_alloc_size> {};
struct max_read_image_args : detail::device_field<&detail::device_properties::max_read_image_args> {
};
struct max_write_image_args
    : detail::device_field<&detail::device_properties::max_write_image_args> {};
struct image2d_max_width : detail::device_field<&detail::device_properties::image2d_max_width> {};
struct image2d_max_height : detail::device_field<&detail::device_properties::image2d_max_height> {};
struct image3d_max_width : detail::device_field<&detail::device_properties::image3d_max_width> {};
struct image3d_max_height : detail::device_field<&detail::device_properties::image3d_max_height> {};
struct image3d_max_depth : detail::device_field<&detail::device_properties::image3d_max_depth> {};
struct image_max_buffer_size
    : detail::device_field<&detail::device_properties::image_max_buffer_size> {};
struct max_samplers : detail::device_field<&detail::device_properties::max_samplers> {};
struct max_parameter_size : detail::device_field<&detail::device_properties::max_parameter_size> {};
struct mem_base_addr_align : detail::device_field<&detail::device_properties::mem_base_addr_align> {
};
struct half_fp_config : detail::device_field<&detail::device_properties::half_fp_config> {};
struct single_fp_config : detail::device_field<&detail::device_properties::single_fp_config> {};
struct double_fp_config : detail::device_field<&detail::device_properties::double_fp_config> {};
struct global_mem_cache_type
    : detail::device_field<&detail::device_properties::global_mem_cache_type> {};
struct global_mem_cache_line_size
    : detail::device_field<&detail::device_properties::global_mem_cache_line_size> {};
struct global_mem_cache_size
    : detail::device_field<&detail::device_properties::global_mem_cache_size> {};
struct global_mem_size : detail::device_field<&detail::device_properties::global_mem_size> {};
struct max_constant_buffer_size
    : detail::device_field<&detail::device_properties::max_constant_buffer_size> {};
struct max_constant_args : detail::device_field<&detail::device_properties::max_constant_args> {};
struct local_mem_type : detail::device_field<&detail::device_properties::local_mem_type> {};
struct local_mem_size : detail::device_field<&detail::device_properties::local_mem_size> {};
struct error_correction_support
    : detail::device_field<&detail::device_properties::error_correction_support> {};
struct host_unified_memory : detail::device_field<&detail::device_properties::host_unified_memory> {
};
struct atomic_memory_order_capabilities
    : detail::device_field<&detail::device_properties::atomic_memory_order_capabilities> {};
struct atomic_fence_order_capabilities
    : detail::device_field<&detail::device_properties::atomic_fence_order_capabilities> {};
struct atomic_memory_scope_capabilities
    : detail::device_field<&detail::device_properties::atomic_memory_scope_capabilities> {};
struct atomic_fence_scope_capabilities
    : detail::device_field<&detail::device_properties::atomic_fence_scope_capabilities> {};
struct profiling_timer_resolution
    : detail::device_field<&detail::device_properties::profiling_timer_resolution> {};
struct is_endian_little : detail::device_field<&detail::device_properties::is_endian_little> {};
struct is_available : detail::device_field<&detail::device_properties::is_available> {};
struct built_in_kernels : detail::device_field<&detail::device_properties::built_in_kernels> {};
struct name : detail::device_field<&detail::device_properties::name> {};
struct vendor : detail::device_field<&detail::device_properties::vendor> {};
struct driver_version : detail::device_field<&detail::device_properties::driver_version> {};
struct version : detail::device_field<&detail::device_properties::version> {};
struct backend_version : detail::device_field<&detail::device_properties::backend_version> {};
struct aspects : detail::device_field<&detail::device_properties::aspects> {};
struct extensions : detail::device_field<&detail::device_properties::extensions> {};
struct printf_buffer_size : detail::device_field<&detail::device_properties::printf_buffer_size> {};

/// The largest work-group along each dimension.
/// @clause{device-work-item-sizes-dimensions}
template <int Dimensions = 3>
  requires(Dimensions >= 1 && Dimensions <= 3)
struct max_work_item_sizes
    : detail::device_extent<&detail::device_properties::max_work_item_sizes, Dimensions> {};

// For OpenCL devices only.
struct execution_capabilities
    : detail::opencl_field<&detail::device_properties::execution_capabilities> {};
struct profile : detail::opencl_field<&detail::device_properties::profile> {};
struct preferred_interop_user_sync
    : detail::opencl_field<&detail::device_properties::preferred_interop_user_sync> {};

// Deprecated forms of `device::has`.
struct image_support : detail::device_aspect<aspect::image> {};
struct is_compiler_available : detail::device_aspect<aspect::online_compiler> {};
struct is_linker_available : detail::device_aspect<aspect::online_linker> {};
struct queue_profiling : detail::device_aspect<aspect::queue_profiling> {};

struct partition_max_sub_devices : detail::partition_field<std::uint32_t> {};
struct partition_properties : detail::partition_field<std::vector<partition_property>> {};
struct partition_affinity_domains
    : detail::partition_field<std::vector<partition_affinity_domain>> {};
struct partition_type_property : detail::partition_field<partition_property> {};
struct partition_type_affinity_domain : detail::partition_field<partition_affinity_domain> {};

/// SYCL 1.2.1 had it. A root device's count is always one. @clause{dialect-device-queries}
struct REFSYCL_DIALECT(clause{"dialect-device-queries"}) reference_count {
  using return_type = std::uint32_t;
  static return_type query(const sycl::device& /*subject*/) { return 1; }
};

struct platform {
  using return_type = sycl::platform;
  static return_type query(const sycl::device& subject);
};

/// Throws `errc::invalid` for a device that is not a sub-device.
struct parent_device {
  using return_type = sycl::device;
  static return_type query(const sycl::device& subject);
};

} // namespace info::device

namespace khr::info::device {

/// The most work-groups that an nd-range can have in each dimension.
/// @clause{khr-max-work-group-range}
template <int Dimensions = 3>
  requires(Dimensions >= 1 && Dimensions <= 3)
struct max_work_group_range
    : sycl::detail::device_extent<&sycl::detail::device_properties::max_work_groups, Dimensions> {};

/// The most work-groups that an nd-range can have in all.
struct max_work_group_range_size {
  using return_type = std::size_t;
  static return_type query(const sycl::device& subject);
};

} // namespace khr::info::device
} // namespace sycl
