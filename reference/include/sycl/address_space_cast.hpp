#pragma once

#include <sycl/detail/abi/device_intrinsics.hpp>
#include <sycl/detail/abi/local_memory.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl {
namespace detail {

/// Whether `pointer`, which is not null, points into `Space`. Constant memory is global memory.
/// @clause{address-space-cast} @clause{address-space-cast-mismatch}
/// @clause{address-space-cast-always-compiles}
template <access::address_space Space>
bool points_into([[maybe_unused]] const volatile void* pointer) noexcept {
  using space = access::address_space;
  if constexpr (Space == space::generic_space)
    return true;
  else if constexpr (Space == space::constant_space)
    return points_into<space::global_space>(pointer);
#ifdef __SYCL_DEVICE_ONLY__
  else if constexpr (Space == space::global_space)
    return __refsycl_is_global(pointer);
  else if constexpr (Space == space::local_space)
    return __refsycl_is_local(pointer);
  else
    return __refsycl_is_private(pointer);
#else
  else
    // @clause{deduction-automatic} @clause{deduction-temporaries}
    // @clause{deduction-constants-global}
    return host_address_space(pointer) == Space;
#endif
}

} // namespace detail

/// `pointer` as a `multi_ptr`, or null if it does not point into `Space`.
/// @clause{address-space-cast} @clause{address-space-cast-mismatch}
/// @clause{address-space-cast-always-compiles}
template <access::address_space Space, access::decorated DecorateAddress, class ElementType>
multi_ptr<ElementType, Space, DecorateAddress> address_space_cast(ElementType* pointer) {
  // @clause{make-ptr}
  if (pointer == nullptr || !detail::points_into<Space>(pointer)) return nullptr;
  return multi_ptr<ElementType, Space, DecorateAddress>(pointer);
}

/// Deprecated: `address_space_cast` with its template arguments in another order.
/// @clause{make-ptr}
template <class ElementType, access::address_space Space,
          access::decorated DecorateAddress = access::decorated::legacy>
multi_ptr<ElementType, Space, DecorateAddress> make_ptr(ElementType* pointer) {
  return address_space_cast<Space, DecorateAddress>(pointer);
}

} // namespace sycl
