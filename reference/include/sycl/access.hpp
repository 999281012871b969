#pragma once

namespace sycl {

/// What an accessor may do with its elements. The last three are deprecated.
/// @clause{accessor-modes}
enum class access_mode : int { read, write, read_write, discard_write, discard_read_write, atomic };

/// Where an accessor is used. All but `device` and `host_task` are deprecated.
/// @clause{accessor-targets} @clause{accessor-deprecated-aliases}
enum class target : int {
  device,
  host_task,
  constant_buffer,
  local,
  host_buffer,
  // SYCL 2020 removed these three. No accessor takes them, but code that lists targets names them.
  image,
  host_image,
  image_array,
  global_buffer = device,
};

namespace access {

using mode = access_mode;
using sycl::target;

/// Deprecated: whether an accessor is a placeholder depends on its constructor alone.
enum class placeholder : int { false_t, true_t };

/// The region of memory into which a pointer points. @clause{address-space-enumerators}
enum class address_space : int {
  global_space,
  local_space,
  constant_space,
  private_space,
  generic_space,
};

/// Whether a `multi_ptr` exposes a pointer that carries its address space.
/// @clause{multi-ptr-flavours}
enum class decorated : int { no, yes, legacy };

/// Deprecated: the memory that `nd_item::barrier` orders.
enum class fence_space : int { local_space, global_space, global_and_local };

} // namespace access

/// @clause{address-space-short-names}
/// @{
using addrspace = access::address_space;
inline constexpr addrspace addrspace_global = addrspace::global_space;
inline constexpr addrspace addrspace_local = addrspace::local_space;
inline constexpr addrspace addrspace_private = addrspace::private_space;
inline constexpr addrspace addrspace_generic = addrspace::generic_space;
/// @}

namespace usm {

/// The kind of a USM allocation. @clause{usm-kinds}
enum class alloc : int { host, device, shared, unknown };

} // namespace usm
} // namespace sycl
