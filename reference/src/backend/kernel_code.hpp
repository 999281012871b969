#pragma once

#include <sycl/detail/abi/compiled_kernel.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace refsycl::backend {

using sycl::detail::code_feature;
using sycl::detail::code_features;
using sycl::detail::code_format;
using sycl::detail::kernel_traits;
using sycl::detail::largest_body_by_value;

/// Which code, of a format that it accepts, a device can run.
struct code_abilities {
  std::uint32_t architecture = 0; ///< The highest. See `code_format`.
  code_features features = 0;
  /// Its driver makes sub-groups of sizes that it does not list, and a short last one wrongly. So
  /// each launch of a kernel that has sub-groups must require a size that divides its work-groups.
  bool needs_sub_group_size = false;
};

/// One kernel, compiled for one kind of device.
struct kernel_code {
  code_format format;
  std::span<const std::byte> code; ///< Empty for the host. It lasts only while it is being loaded.
  const char* entry_point;
  const sycl::detail::kernel_record* record;
  kernel_traits traits{};
  code_features features = 0; ///< Those that the code needs.
};

} // namespace refsycl::backend
