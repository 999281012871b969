#pragma once

// The extensions sycl_khr_static_addrspace_cast and sycl_khr_dynamic_addrspace_cast.

#include <sycl/address_space_cast.hpp>
#include <sycl/detail/abi/check.hpp>

namespace sycl::khr {

/// `pointer` as a `multi_ptr` into `Space`, unchecked. @clause{static-addrspace-cast-raw}
template <access::address_space Space, class ElementType>
multi_ptr<ElementType, Space, access::decorated::no> static_addrspace_cast(ElementType* pointer) {
  REFSYCL_EXPECT(sycl::detail::check::may_lie_in(pointer, Space),
                 clause{"static-addrspace-cast-wrong-space"},
                 "a pointer is cast to an address space that does not hold its object");
  return multi_ptr<ElementType, Space, access::decorated::no>(pointer);
}

/// @clause{static-addrspace-cast-multi-ptr}
template <access::address_space Space, class ElementType, access::decorated DecorateAddress>
multi_ptr<ElementType, Space, DecorateAddress>
static_addrspace_cast(generic_ptr<ElementType, DecorateAddress> pointer) {
  return multi_ptr<ElementType, Space, DecorateAddress>(
      static_addrspace_cast<Space>(pointer.get()).get());
}

/// `pointer` as a `multi_ptr`, or null if it does not point into `Space`.
/// @clause{dynamic-addrspace-cast-raw}
template <access::address_space Space, class ElementType>
multi_ptr<ElementType, Space, access::decorated::no> dynamic_addrspace_cast(ElementType* pointer) {
  REFSYCL_EXPECT(sycl::detail::check::may_access(pointer),
                 clause{"dynamic-addrspace-cast-unreachable"},
                 "a work-item casts a pointer to memory that it cannot access");
  return address_space_cast<Space, access::decorated::no>(pointer);
}

/// @clause{dynamic-addrspace-cast-multi-ptr}
template <access::address_space Space, class ElementType, access::decorated DecorateAddress>
multi_ptr<ElementType, Space, DecorateAddress>
dynamic_addrspace_cast(generic_ptr<ElementType, DecorateAddress> pointer) {
  return dynamic_addrspace_cast<Space>(pointer.get());
}

} // namespace sycl::khr
