#pragma once

#include "backend/interface.hpp"

namespace refsycl::backend {

/// A launch in whole work-groups: `global` is a multiple of `local`.
struct grid {
  extent global, local;
};

/// Picks the work-groups of a `kernel_form::range` kernel that has `items` work-items. Each side
/// is a power of two, so that a driver which compiles a kernel once per group size meets few.
/// Throws `errc::nd_range` if no group size keeps the number of groups within the device's limits.
grid cover_range(const extent& items, const sycl::detail::device_properties& device,
                 const kernel_limits& kernel);

/// The same for a SYCL kernel of any form, which may have been given its work-groups.
grid cover(const launch& work, const sycl::detail::device_properties& device,
           const kernel_limits& kernel);

} // namespace refsycl::backend
