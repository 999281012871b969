#pragma once

#include <sycl/detail/device_intrinsics.hpp>
#include <sycl/detail/host_work.hpp>
#include <sycl/memory_model.hpp>

namespace sycl::detail {

/// Waits for the calling work-item's work-group or sub-group.
template <memory_scope Group>
void barrier(memory_scope fence = Group) noexcept {
#ifdef __SYCL_DEVICE_ONLY__
  if constexpr (Group == memory_scope::sub_group)
    __refsycl_sub_group_barrier(fence);
  else
    __refsycl_work_group_barrier(fence);
#else
  host_barrier(Group, fence);
#endif
}

} // namespace sycl::detail
