#pragma once

// sycl_khr_work_item_queries. Only a work-item of an ND-range kernel may call these.

#include <sycl/detail/launch/work_groups.hpp>

namespace sycl::khr {

/// The caller's `nd_item`. The kernel has `Dimensions` dimensions. @clause{khr-this-nd-item}
template <int Dimensions>
nd_item<Dimensions> this_nd_item() {
  return detail::current_nd_item<Dimensions>();
}

/// The caller's work-group. The kernel has `Dimensions` dimensions. @clause{khr-this-group}
template <int Dimensions>
group<Dimensions> this_group() {
  return this_nd_item<Dimensions>().get_group();
}

/// The caller's sub-group. @clause{khr-this-group}
inline sycl::sub_group this_sub_group() {
  REFSYCL_EXPECT(detail::check::in_work_group(0), clause{"khr-this-needs-nd-range"},
                 "the caller is not in an ND-range kernel");
  return detail::current_sub_group();
}

} // namespace sycl::khr
