#pragma once

// sycl_ext_oneapi_local_memory.

#include <sycl/group_functions.hpp>
#include <sycl/multi_ptr.hpp>

#include <concepts>
#include <new>
#include <type_traits>
#include <utility>

namespace sycl {
namespace detail {

template <class Group>
concept is_work_group = std::same_as<Group, group<Group::dimensions>>;

/// Gives the work-group room for a `T`, in which its leader calls `construct`.
/// @clause{group-local-memory-shared} @clause{group-local-memory-initialised}
template <class T, class Group, class Construct>
multi_ptr<T, access::address_space::local_space> group_local_object([[maybe_unused]] const Group& g,
                                                                    const Construct& construct) {
  static_assert(std::is_trivially_destructible_v<T>,
                "an object in group-local memory is never destroyed");
#ifdef __SYCL_DEVICE_ONLY__
  void* room = __refsycl_static_local_memory(sizeof(T), alignof(T));
  if (g.leader()) construct(room);
  barrier<memory_scope::work_group>();
#else
  void* room = once_for_group<memory_scope::work_group>([&] {
    void* fresh = host_group_memory(sizeof(T), alignof(T));
    construct(fresh);
    return fresh;
  });
#endif
  return multi_ptr<T, access::address_space::local_space>{static_cast<T*>(room)};
}

} // namespace detail

namespace ext::oneapi {

/// One `T{arguments...}` that the work-group shares. All of its work-items must call.
/// @clause{group-local-memory-shared} @clause{group-local-memory-initialised}
template <class T, detail::is_work_group Group, class... Arguments>
multi_ptr<T, access::address_space::local_space> group_local_memory(Group g,
                                                                    Arguments&&... arguments) {
  return detail::group_local_object<T>(
      g, [&](void* room) { ::new (room) T{std::forward<Arguments>(arguments)...}; });
}

/// Likewise, but default-initialised. @clause{group-local-memory-for-overwrite}
template <class T, detail::is_work_group Group>
multi_ptr<T, access::address_space::local_space> group_local_memory_for_overwrite(Group g) {
  return detail::group_local_object<T>(g, [](void* room) { ::new (room) T; });
}

} // namespace ext::oneapi
} // namespace sycl
