#pragma once

#include "core/program/kernel_registry.hpp"
#include "core/system/runtime.hpp"

#include <atomic>
#include <map>
#include <optional>

namespace refsycl::core {

struct loaded_kernel {
  std::unique_ptr<backend::kernel> driver;
  backend::kernel_traits traits;
  backend::kernel_limits limits;
  backend::code_features features = 0;
};

/// The kernels that one context has built. It must be destroyed before the driver's context.
class kernel_cache {
public:
  /// Builds a kernel for a device once. Throws `errc::kernel_not_supported` if the device cannot
  /// run it, and `errc::build`. `local` is the size of the work-groups in which it is to run, or
  /// zeros. The result lasts until the kernel's library is unloaded.
  /// @clause{kernel-library-unloaded}
  const loaded_kernel& load(backend::context& driver, const sycl::detail::kernel_record& kernel,
                            device& target, const backend::extent& local);

  /// Leaks the driver's handles, for when the driver is gone.
  void abandon();

private:
  struct key {
    kernel_serial serial;
    device* target = nullptr;
    std::uint32_t sub_group_size = 0;

    auto operator<=>(const key&) const = default;
  };

  struct slot {
    std::mutex building;
    std::optional<loaded_kernel> kernel;
    std::atomic<bool> is_built = false;
  };

  /// Drops the kernels of the libraries that were unloaded before that kernel's was loaded.
  void evict_unloaded(kernel_serial newest);

  std::mutex mutex_;
  std::map<key, slot> slots_;
  kernel_serial evicted_up_to_ = 0;
};

} // namespace refsycl::core
