#pragma once

#include "control.hpp"
#include "object.hpp"

#include <array>
#include <optional>
#include <vector>

namespace software_driver {

inline constexpr std::uint32_t largest_group = 1024;
inline constexpr std::uint32_t largest_arguments = 1024;
inline constexpr std::size_t largest_allocation = std::size_t{1} << 30;
inline constexpr std::array<std::uint32_t, 7> sub_group_sizes{1, 2, 4, 8, 16, 32, 64};

/// The queue groups. The one that cannot run kernels comes first, to catch whoever assumes it does.
enum queue_group : std::uint32_t { copy_group, compute_group, queue_group_count };

constexpr std::size_t largest_fill_pattern(std::uint32_t group) {
  return group == compute_group ? 16 : 1;
}

std::uint32_t local_memory_size();

/// Whether the driver has `ZE_extension_subgroups`, and the SPIR-V 1.3 that goes with it.
bool has_shuffles();

void amend_descriptions(amendment amend);

/// No device can reach another's memory.
struct device : object {
  ze_device_handle_t handle = nullptr;
  std::size_t memory_used = 0;
};

struct context : object {
  std::vector<std::shared_ptr<device>> devices;

  /// Refuses a device that the context was not made for.
  std::shared_ptr<device> member(ze_device_handle_t handle) const;
};

/// A device's clock. It is narrow, and its first reading is its last before it wraps.
class counter {
public:
  static constexpr std::uint64_t ticks_per_second = 50'000'000;

  explicit constexpr counter(std::uint32_t bits) : bits_(bits) {}
  std::uint32_t bits() const { return bits_; }
  std::uint64_t read();

private:
  std::uint32_t bits_;
  std::optional<std::uint64_t> first_reading_;
};

inline counter global_counter{36}, kernel_counter{32};

void get_devices(ze_driver_handle_t driver, std::uint32_t* count, ze_device_handle_t* devices);

/// The value of an environment variable that holds a number.
std::uint64_t setting(const char* name, std::uint64_t otherwise);

} // namespace software_driver
