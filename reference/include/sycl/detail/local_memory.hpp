#pragma once

#include <cstddef>

namespace sycl::detail {

#ifdef __SYCL_DEVICE_ONLY__
/// The lowering replaces each call with the kernel's local-memory argument.
extern "C" [[clang::sycl_external]] std::byte* __refsycl_local_memory();
#else
/// The block of the work-group that this thread of the host device is running.
extern __thread std::byte* host_local_memory [[gnu::tls_model("initial-exec")]];
#endif

/// The calling work-group's block of local memory, in which local accessors hold offsets.
inline std::byte* local_memory() noexcept {
#ifdef __SYCL_DEVICE_ONLY__
  return __refsycl_local_memory();
#else
  return host_local_memory;
#endif
}

} // namespace sycl::detail
