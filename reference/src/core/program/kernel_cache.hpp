#pragma once

#include "core/system/runtime.hpp"

#include <map>
#include <optional>

namespace refsycl::core {

struct loaded_kernel {
  std::unique_ptr<backend::kernel> driver;
  backend::kernel_traits traits;
  backend::kernel_limits limits;
};

/// The kernels that one context has built. It must be destroyed before the driver's context.
class kernel_cache {
public:
  /// Builds a kernel for a device once. Throws `errc::kernel_not_supported` if the device cannot
  /// run it, and `errc::build`.
  const loaded_kernel& load(backend::context& driver, const sycl::detail::kernel_record& kernel,
                            device& target);

  /// Leaks the driver's handles, for when the driver is gone.
  void abandon();

private:
  struct slot {
    std::mutex building;
    std::optional<loaded_kernel> kernel;
  };

  std::mutex mutex_;
  std::map<std::pair<const sycl::detail::kernel_record*, device*>, slot> slots_;
};

} // namespace refsycl::core
