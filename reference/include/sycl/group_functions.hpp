#pragma once

#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/group/barrier.hpp>
#include <sycl/detail/group/collectives.hpp>
#include <sycl/group.hpp>
#include <sycl/sub_group.hpp>

#include <type_traits>

namespace sycl {

/// Whether `T` is a type of group that the group functions accept. @clause{is-group}
template <class T>
struct is_group : std::false_type {};
template <int Dimensions>
struct is_group<group<Dimensions>> : std::true_type {};
// @clause{is-group}
template <>
struct is_group<sub_group> : std::true_type {};

template <class T>
inline constexpr bool is_group_v = is_group<T>::value;

namespace detail {
/// @clause{group-function-constraint}
template <class T>
concept any_group = is_group_v<std::decay_t<T>>;

// @clause{shuffles-any-type} @clause{group-functions-any-type}
template <class T>
concept trivially_copyable = std::is_trivially_copyable_v<T>;
} // namespace detail

/// Waits for all work-items of the group, and orders their memory operations within `scope`.
/// @clause{group-barrier} @clause{group-barrier-in-loops} @clause{sub-group-barrier}
/// @clause{group-barrier-scope}
template <detail::any_group Group>
void group_barrier(Group /*g*/, memory_scope scope = Group::fence_scope) {
  detail::barrier<Group::fence_scope>(scope);
}

/// The `x` of the work-item with the linear id `source`, which all must agree on.
/// @clause{group-broadcast} @clause{group-functions-any-type}
template <detail::any_group Group, detail::trivially_copyable T>
T group_broadcast(Group g, T x, typename Group::linear_id_type source = 0) {
  REFSYCL_EXPECT(source < g.get_local_linear_range(), clause{"group-function-uniform-arguments"},
                 "the source of a broadcast is not in the group");
  // @clause{group-function-uniform-arguments}
  REFSYCL_CHECK(uniform(source));
  // A sub-group uses the caller's id only in place of a bad source. Without it, a compiler can see
  // that all get the same.
  const std::size_t self =
      Group::fence_scope == memory_scope::sub_group ? 0 : g.get_local_linear_id();
  return detail::exchange<Group::fence_scope>(x, source, self);
}

/// The `x` of the work-item with the local id `source`, which all must agree on.
/// @clause{group-broadcast}
template <detail::any_group Group, detail::trivially_copyable T>
T group_broadcast(Group g, T x, typename Group::id_type source) {
  REFSYCL_EXPECT((source >= decltype(source){g.get_local_range()}) == decltype(source){},
                 clause{"group-function-uniform-arguments"},
                 "the source of a broadcast is not in the group");
  return sycl::group_broadcast(g, x,
                               static_cast<typename Group::linear_id_type>(
                                   detail::linear_index(source, g.get_local_range())));
}

} // namespace sycl
