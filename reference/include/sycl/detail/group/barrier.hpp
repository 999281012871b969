#pragma once

#include <sycl/detail/abi/device_intrinsics.hpp>
#include <sycl/detail/abi/host_work.hpp>
#include <sycl/memory_model.hpp>

namespace sycl::detail {

/// Waits for the calling work-item's work-group or sub-group.
/// @clause{group-barrier-scope}
/// @clause{barrier-is-fence} @clause{model-barrier-consistency}
template <memory_scope Group>
[[gnu::always_inline]] inline void barrier(memory_scope fence = Group) noexcept {
#ifdef __SYCL_DEVICE_ONLY__
  if constexpr (Group == memory_scope::sub_group)
    __refsycl_sub_group_barrier(fence);
  else
    __refsycl_work_group_barrier(fence);
#else
  if (fence <= memory_scope::work_group)
    host_collective(Group, nullptr, nullptr);
  else
    host_fenced_barrier(Group);
#endif
}

} // namespace sycl::detail
