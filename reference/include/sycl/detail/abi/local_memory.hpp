#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/abi/device_intrinsics.hpp>
#include <sycl/detail/abi/kernel_abi.hpp>

#include <cstddef>
#include <cstdint>

namespace sycl::detail {

#ifndef __SYCL_DEVICE_ONLY__
/// The block of the work-group that this thread of the host device is running.
extern __thread std::byte* host_local_memory [[gnu::tls_model("initial-exec")]];

/// The memory into which a pointer of the running work-item points: local, private or global.
access::address_space host_address_space(const volatile void* pointer) noexcept;
#endif

/// The calling work-group's block of local memory, in which local accessors hold offsets.
/// @clause{local-accessor-per-group}
inline std::byte* local_memory() noexcept {
#ifdef __SYCL_DEVICE_ONLY__
  return __refsycl_local_memory();
#else
  return host_local_memory;
#endif
}

/// The array that was reserved at an offset in that block. If `T` needs more alignment than the
/// block has, the reservation has room to start at the next aligned address.
/// @clause{local-accessor-disjoint} @clause{local-accessor-element-type}
template <class T>
T* local_memory_at(std::size_t offset) noexcept {
#ifdef __SYCL_DEVICE_ONLY__
  // This changes no offset, and shows the driver's compiler what they are like.
  if (__refsycl_has_warps()) offset &= UINT32_MAX & ~(warp_alignment(sizeof(T)) - 1);
#endif
  std::byte* start = local_memory() + offset;
  if constexpr (alignof(T) > local_memory_alignment)
    start += -reinterpret_cast<std::uintptr_t>(start) % alignof(T);
  return reinterpret_cast<T*>(start);
}

} // namespace sycl::detail
