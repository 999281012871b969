#pragma once

// The part of a hierarchical kernel that all the work-items of a device's work-group run.

#ifdef __SYCL_DEVICE_ONLY__

#include <sycl/detail/abi/device_intrinsics.hpp>
#include <sycl/id.hpp>
#include <sycl/range.hpp>

namespace sycl::detail {

/// Each work-item calls `function`, whose variables are private. It may refer to those of the
/// caller.
/// @clause{hierarchical-work-items}
template <class Function>
void in_each_work_item(const Function& function) {
  __refsycl_begin_work_items();
  function();
  __refsycl_end_work_items();
}

/// Visits the points of `logical` that are equal to `point` modulo `physical`.
/// @clause{h-item-logical-range}
template <int Dimension = 0, int Dimensions, class Visit>
void for_each_congruent(id<Dimensions> point, const range<Dimensions>& logical,
                        const range<Dimensions>& physical, const Visit& visit) {
  if constexpr (Dimension == Dimensions)
    visit(point);
  else
    for (; point[Dimension] < logical[Dimension]; point[Dimension] += physical[Dimension])
      detail::for_each_congruent<Dimension + 1>(point, logical, physical, visit);
}

} // namespace sycl::detail

#endif
