#pragma once

#include "backend/interface.hpp"
#include "level_zero/api.hpp"
#include "level_zero/clock.hpp"

namespace refsycl::backend::level_zero {

/// What a driver says of itself, and its devices repeat.
struct driver_facts {
  std::string api_version, driver_version;
  std::vector<std::string> extensions;
};

class device final : public backend::device {
public:
  /// Throws, saying why, for a device that cannot run kernels.
  device(ze_device_handle_t handle, const driver_facts& driver);

  void* native() const override { return handle_; }
  const sycl::detail::device_properties& properties() const override { return properties_; }
  bool accepts(code_format format) const override { return format == code_format::spirv; }
  code_abilities abilities() const override { return abilities_; }
  std::size_t largest_fill_pattern() const override { return largest_fill_pattern_; }

  ze_device_handle_t handle() const { return handle_; }
  /// The queue group that runs kernels, and so copies and fills as well.
  std::uint32_t queue_group() const { return queue_group_; }
  device_clock& clock() { return clock_; }

private:
  device(ze_device_handle_t handle, const driver_facts& driver,
         const ze_device_properties_t& general);
  void choose_queue_group();

  ze_device_handle_t handle_;
  sycl::detail::device_properties properties_;
  code_abilities abilities_;
  device_clock clock_;
  std::uint32_t queue_group_ = 0;
  std::size_t largest_fill_pattern_ = 1;
};

} // namespace refsycl::backend::level_zero
