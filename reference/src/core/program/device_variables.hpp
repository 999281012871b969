#pragma once

// The instances of `device_global` variables.

#include "core/system/runtime.hpp"

#include <sycl/detail/abi/device_variables.hpp>

#include <map>

namespace refsycl::core {

/// A variable's size and initial value.
struct variable_pattern;

/// Those of one context's devices. Each is made at its first use, and ends with the context.
class variable_instances {
public:
  /// Throws `errc::memory_allocation`.
  void* address(context& owner, device& target, const sycl::detail::device_variable& variable);
  /// Those that a kernel's launch passes, in their order.
  std::vector<void*> addresses(context& owner, device& target,
                               const sycl::detail::compiled_kernel& kernel);

  void release(backend::context& driver) noexcept;

private:
  std::mutex mutex_;
  std::map<std::pair<std::shared_ptr<const variable_pattern>, const device*>, void*> instances_;
};

} // namespace refsycl::core
