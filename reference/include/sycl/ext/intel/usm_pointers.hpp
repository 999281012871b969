#pragma once

// sycl_ext_intel_usm_address_spaces. No target tells the two kinds of memory from other global
// memory, so each name is a `global_ptr`.

#include <sycl/multi_ptr.hpp>

namespace sycl::ext::intel {

/// @name Pointers into device and host allocations
/// @clause{usm-pointer-aliases}
/// @{
template <class T, access::decorated IsDecorated = access::decorated::legacy>
using device_ptr = global_ptr<T, IsDecorated>;
template <class T, access::decorated IsDecorated = access::decorated::legacy>
using host_ptr = global_ptr<T, IsDecorated>;
template <class T>
using raw_device_ptr = raw_global_ptr<T>;
template <class T>
using raw_host_ptr = raw_global_ptr<T>;
template <class T>
using decorated_device_ptr = decorated_global_ptr<T>;
template <class T>
using decorated_host_ptr = decorated_global_ptr<T>;
/// @}

} // namespace sycl::ext::intel

namespace sycl {

/// The older place of `ext::intel::device_ptr`. @clause{usm-pointer-aliases}
template <class T, access::decorated IsDecorated = access::decorated::legacy>
using device_ptr = global_ptr<T, IsDecorated>;
/// The older place of `ext::intel::host_ptr`. @clause{usm-pointer-aliases}
template <class T, access::decorated IsDecorated = access::decorated::legacy>
using host_ptr = global_ptr<T, IsDecorated>;

} // namespace sycl
