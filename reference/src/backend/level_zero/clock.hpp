#pragma once

#include "level_zero/api.hpp"

#include <mutex>
#include <optional>

namespace refsycl::backend::level_zero {

/// Converts a device's counters, which are narrower than 64 bits and wrap, to host time.
class device_clock {
public:
  /// One moment on both clocks.
  struct anchor {
    std::uint64_t host_time = 0, ticks = 0;
  };

  /// `properties` were queried as `ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2`.
  device_clock(ze_device_handle_t device, const ze_device_properties_t& properties);

  /// A moment of the last second, so that the clocks have had little time to drift since.
  anchor recent_anchor();

  /// The first time after `since` at which the global counter read `ticks`.
  std::uint64_t host_time(anchor since, std::uint64_t ticks) const;

  /// Kernel timestamps come from a counter of their own, so only their difference has a meaning.
  std::uint64_t duration(const ze_kernel_timestamp_data_t& stamps) const;

  double tick_nanoseconds() const { return tick_nanoseconds_; }

private:
  anchor measure_anchor() const;
  std::uint64_t elapsed(std::uint64_t from, std::uint64_t to, std::uint32_t valid_bits) const;

  ze_device_handle_t device_;
  double tick_nanoseconds_;
  std::uint32_t global_bits_, kernel_bits_;
  std::mutex mutex_;
  std::optional<anchor> anchor_;
};

} // namespace refsycl::backend::level_zero
