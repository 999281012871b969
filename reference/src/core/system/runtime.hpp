#pragma once

// The platforms and devices of this process. They are found at first use and never destroyed.

#include "backend/interface.hpp"

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace refsycl::core {

class context;
class platform;

class device {
public:
  device(core::platform& owner, backend::device& driver, std::size_t index)
      : platform(owner), driver(driver), index(index) {}

  const sycl::detail::device_properties& properties() const { return driver.properties(); }
  bool has(sycl::aspect wanted) const;
  bool is_host() const { return driver.accepts(backend::code_format::host); }
  bool is_native_cpu() const { return driver.accepts(backend::code_format::native_cpu); }
  /// Whether it is the program's own processors and memory, with no driver between.
  bool is_in_process() const { return is_host() || is_native_cpu(); }

  core::platform& platform;
  backend::device& driver;
  const std::size_t index; ///< Among all the devices of its back end, whether selected or not.
  std::atomic<bool> has_loaded_early = false; ///< See `context::load_early`.
};

class platform {
public:
  platform(sycl::backend id, std::unique_ptr<backend::platform> driver)
      : id(id), driver(std::move(driver)) {}

  /// Holds all of the platform's devices. Made at first use.
  std::shared_ptr<context> default_context();

  const sycl::backend id;
  const std::unique_ptr<backend::platform> driver;
  std::vector<std::unique_ptr<device>> devices;

private:
  std::mutex mutex_;
  std::shared_ptr<context> default_context_;
};

/// What one back end contributes, after `ONEAPI_DEVICE_SELECTOR` is applied.
struct backend_report {
  std::string name;
  std::vector<std::unique_ptr<platform>> platforms;
  std::vector<std::string> remarks;
};

/// The first call opens the drivers.
const std::vector<backend_report>& backends();

/// Whether the process is exiting or was forked, so that a driver other than the host's may be
/// gone. Its handles are then leaked.
bool driver_is_gone(const platform& owner);

/// Whether such a driver is known to refuse all work, as CUDA's does.
bool has_shut_down(const platform& owner);

/// The host device, or another like it if `ONEAPI_DEVICE_SELECTOR` leaves that out.
device& host_device();

} // namespace refsycl::core
