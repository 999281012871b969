#pragma once

// The descriptors of other vendors that published programs pass to `device::get_info`.

#include <sycl/id.hpp>
#include <sycl/info/device.hpp>

#include <cstddef>
#include <cstdint>

namespace sycl::ext {

namespace oneapi::info::device {

/// The same number as `max_compute_units`. @clause{dialect-device-queries}
struct num_compute_units {
  using return_type = std::size_t;
  static return_type query(const sycl::device& subject) {
    return sycl::info::device::max_compute_units::query(subject);
  }
};

} // namespace oneapi::info::device

namespace oneapi::experimental::info::device {

/// The sizes of `khr::info::device::max_work_group_range`. @clause{dialect-device-queries}
template <int Dimensions>
struct max_work_groups {
  using return_type = id<Dimensions>;
  static return_type query(const sycl::device& subject) {
    return khr::info::device::max_work_group_range<Dimensions>::query(subject);
  }
};

/// The same number as `max_work_group_range_size`. @clause{dialect-device-queries}
struct max_global_work_groups : khr::info::device::max_work_group_range_size {};

} // namespace oneapi::experimental::info::device

namespace intel::info::device {

/// Bytes of global memory that are not in use. Needs `aspect::ext_intel_free_memory`.
/// @clause{dialect-free-memory}
struct free_memory {
  using return_type = std::uint64_t;
  static return_type query(const sycl::device& subject);
};

/// In MHz, or zero if the device's driver does not tell. @clause{dialect-memory-clock}
struct memory_clock_rate
    : sycl::detail::device_field<&sycl::detail::device_properties::memory_clock_rate> {};

} // namespace intel::info::device
} // namespace sycl::ext
