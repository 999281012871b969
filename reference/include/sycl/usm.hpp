#pragma once

// Unified shared memory. Each allocation function counts in elements of `T`, or in bytes if no type
// is given. It returns null if memory is short, the size is zero or the alignment is no power of
// two. It throws `errc::feature_not_supported` if the device lacks the kind of memory, and
// `errc::invalid` if the device is not in the context.

#include <sycl/queue.hpp>

namespace sycl {
namespace detail {

/// Throws what an allocation of this kind would. `owner` is ignored for host memory.
void check_usm_support(usm::alloc kind, const device* owner, const context& scope);

struct usm_request {
  usm::alloc kind;
  std::size_t count, element_size, element_alignment;
  std::size_t alignment; ///< Zero for none beyond the element's.
};

void* allocate_usm(const usm_request& request, const device* owner, const context& scope);

template <class T>
T* allocate_usm(usm::alloc kind, std::size_t alignment, std::size_t count, const device* owner,
                const context& scope) {
  using unit = std::conditional_t<std::is_void_v<T>, char, T>;
  return static_cast<T*>(
      allocate_usm({kind, count, sizeof(unit), alignof(unit), alignment}, owner, scope));
}

template <class T>
T* allocate_usm(usm::alloc kind, std::size_t alignment, std::size_t count, const queue& user) {
  const device owner = user.get_device();
  return allocate_usm<T>(kind, alignment, count, &owner, user.get_context());
}

} // namespace detail

/// Allocates memory that only one device can reach.
/// @clause{usm-device-memory} @clause{usm-device-memory-on-host} @clause{usm-device-in-context}
/// @{
template <class T = void>
T* malloc_device(std::size_t count, const device& owner, const context& scope,
                 const property_list& /*properties*/ = {}) {
  return detail::allocate_usm<T>(usm::alloc::device, 0, count, &owner, scope);
}
template <class T = void>
T* malloc_device(std::size_t count, const queue& user, const property_list& /*properties*/ = {}) {
  return detail::allocate_usm<T>(usm::alloc::device, 0, count, user);
}
template <class T = void>
T* aligned_alloc_device(std::size_t alignment, std::size_t count, const device& owner,
                        const context& scope, const property_list& /*properties*/ = {}) {
  return detail::allocate_usm<T>(usm::alloc::device, alignment, count, &owner, scope);
}
template <class T = void>
T* aligned_alloc_device(std::size_t alignment, std::size_t count, const queue& user,
                        const property_list& /*properties*/ = {}) {
  return detail::allocate_usm<T>(usm::alloc::device, alignment, count, user);
}
/// @}

/// Allocates host memory that the context's devices can reach.
/// @clause{usm-host-memory}
/// @{
template <class T = void>
T* malloc_host(std::size_t count, const context& scope, const property_list& /*properties*/ = {}) {
  return detail::allocate_usm<T>(usm::alloc::host, 0, count, nullptr, scope);
}
template <class T = void>
T* malloc_host(std::size_t count, const queue& user, const property_list& /*properties*/ = {}) {
  return detail::allocate_usm<T>(usm::alloc::host, 0, count, user);
}
template <class T = void>
T* aligned_alloc_host(std::size_t alignment, std::size_t count, const context& scope,
                      const property_list& /*properties*/ = {}) {
  return detail::allocate_usm<T>(usm::alloc::host, alignment, count, nullptr, scope);
}
template <class T = void>
T* aligned_alloc_host(std::size_t alignment, std::size_t count, const queue& user,
                      const property_list& /*properties*/ = {}) {
  return detail::allocate_usm<T>(usm::alloc::host, alignment, count, user);
}
/// @}

/// Allocates memory that the host and one device can reach.
/// @clause{usm-shared-memory} @clause{usm-concurrent-access} @clause{usm-host-task-any-queue}
/// @{
template <class T = void>
T* malloc_shared(std::size_t count, const device& owner, const context& scope,
                 const property_list& /*properties*/ = {}) {
  return detail::allocate_usm<T>(usm::alloc::shared, 0, count, &owner, scope);
}
template <class T = void>
T* malloc_shared(std::size_t count, const queue& user, const property_list& /*properties*/ = {}) {
  return detail::allocate_usm<T>(usm::alloc::shared, 0, count, user);
}
template <class T = void>
T* aligned_alloc_shared(std::size_t alignment, std::size_t count, const device& owner,
                        const context& scope, const property_list& /*properties*/ = {}) {
  return detail::allocate_usm<T>(usm::alloc::shared, alignment, count, &owner, scope);
}
template <class T = void>
T* aligned_alloc_shared(std::size_t alignment, std::size_t count, const queue& user,
                        const property_list& /*properties*/ = {}) {
  return detail::allocate_usm<T>(usm::alloc::shared, alignment, count, user);
}
/// @}

/// Allocates memory of the given kind.
/// @clause{usm-allocation-forms} @clause{usm-default-alignment} @clause{usm-requested-alignment}
/// @clause{usm-exhausted} @clause{usm-zero-size} @clause{usm-aspect-required}
/// @clause{usm-distinct-addresses} @clause{usm-allocation-properties} @clause{usm-size-limit}
/// @clause{usm-supported-alignments} @clause{usm-count-overflow} @clause{usm-zero-size-null}
/// @{
template <class T = void>
T* malloc(std::size_t count, const device& owner, const context& scope, usm::alloc kind,
          const property_list& /*properties*/ = {}) {
  return detail::allocate_usm<T>(kind, 0, count, &owner, scope);
}
template <class T = void>
T* malloc(std::size_t count, const queue& user, usm::alloc kind,
          const property_list& /*properties*/ = {}) {
  return detail::allocate_usm<T>(kind, 0, count, user);
}
template <class T = void>
T* aligned_alloc(std::size_t alignment, std::size_t count, const device& owner,
                 const context& scope, usm::alloc kind, const property_list& /*properties*/ = {}) {
  return detail::allocate_usm<T>(kind, alignment, count, &owner, scope);
}
template <class T = void>
T* aligned_alloc(std::size_t alignment, std::size_t count, const queue& user, usm::alloc kind,
                 const property_list& /*properties*/ = {}) {
  return detail::allocate_usm<T>(kind, alignment, count, user);
}
/// @}

/// Frees an allocation of the context that no command still uses. Does nothing for null.
/// @clause{usm-free} @clause{usm-free-null} @clause{usm-free-invalid} @clause{usm-use-after-free}
/// @clause{usm-free-synchronizes} @clause{usm-free-does-not-wait}
/// @{
void free(void* memory, const context& scope);
void free(void* memory, const queue& user);
/// @}

/// The kind of the context's allocation that contains an address, or `usm::alloc::unknown`.
/// @clause{usm-pointer-type} @clause{usm-pointer-type-unknown}
/// @clause{usm-pointer-queries-host-only}
usm::alloc get_pointer_type(const void* address, const context& scope);

/// The device of the allocation that contains an address; for host memory, the context's first.
/// Throws `errc::invalid` if there is no such allocation.
/// @clause{usm-pointer-device} @clause{usm-pointer-device-unknown}
device get_pointer_device(const void* address, const context& scope);

} // namespace sycl
