#pragma once

#include <sycl/detail/barrier.hpp>
#include <sycl/group.hpp>
#include <sycl/sub_group.hpp>

#include <type_traits>

namespace sycl {

/// Whether `T` is a type of group that the group functions accept. @clause{is-group}
template <class T>
struct is_group : std::false_type {};
template <int Dimensions>
struct is_group<group<Dimensions>> : std::true_type {};
template <>
struct is_group<sub_group> : std::true_type {};

template <class T>
inline constexpr bool is_group_v = is_group<T>::value;

namespace detail {
template <class T>
concept any_group = is_group_v<std::decay_t<T>>;
} // namespace detail

/// Waits for all work-items of the group, and orders their memory operations within `scope`.
/// @clause{group-barrier} @clause{group-barrier-in-loops} @clause{sub-group-barrier}
template <detail::any_group Group>
void group_barrier(Group /*g*/, memory_scope scope = Group::fence_scope) {
  detail::barrier<Group::fence_scope>(scope);
}

} // namespace sycl
