#pragma once

// sycl_ext_oneapi_group_load_store.

#include <sycl/builtins/generic.hpp>
#include <sycl/ext/oneapi/properties/properties.hpp>
#include <sycl/group_functions.hpp>
#include <sycl/span.hpp>

#include <cstddef>

namespace sycl {
namespace ext::oneapi::experimental {

/// @name How a group's elements lie in memory
/// @clause{group-load-placement}
/// @{
enum class data_placement_enum : int { blocked, striped };
struct data_placement_key;
template <data_placement_enum Placement>
inline constexpr sycl::detail::property_value<data_placement_key, Placement> data_placement;
inline constexpr auto data_placement_blocked = data_placement<data_placement_enum::blocked>;
inline constexpr auto data_placement_striped = data_placement<data_placement_enum::striped>;
/// @}

/// @name Promises that change no result
/// @clause{group-load-hints}
/// @{
struct contiguous_memory_key;
inline constexpr sycl::detail::property_value<contiguous_memory_key> contiguous_memory;
struct full_group_key;
inline constexpr sycl::detail::property_value<full_group_key> full_group;
struct alignment_key;
template <int Bytes>
inline constexpr sycl::detail::property_value<alignment_key, Bytes> alignment;
/// @}

} // namespace ext::oneapi::experimental

namespace detail {

/// Calls `move(own, shared)` for each of the caller's `Count` elements, with its index among them
/// and its place in the group's memory. @clause{group-load-placement} @clause{group-load-order}
template <std::size_t Count, class Properties, class Group>
void move_group_elements(Group g, const auto& move) {
  using namespace ext::oneapi::experimental;
  bool is_striped = false;
  if constexpr (Properties::template has_property<data_placement_key>())
    is_striped = Properties::template get_property<data_placement_key>().value ==
                 data_placement_enum::striped;
  const std::size_t self = g.get_local_linear_id(), size = g.get_local_linear_range();
  sycl::group_barrier(g);
  for (std::size_t own = 0; own < Count; ++own)
    move(own, is_striped ? own * size + self : self * Count + own);
  sycl::group_barrier(g);
}

} // namespace detail

namespace ext::oneapi::experimental {

/// Has each work-item of a group read its share of the elements at `from`.
/// @clause{group-load-store}
/// @{
template <sycl::detail::any_group Group, class Iterator, class T, std::size_t Count,
          class Properties = empty_properties_t>
  requires(Count != dynamic_extent)
void group_load(Group g, Iterator from, span<T, Count> to, Properties /*properties*/ = {}) {
  sycl::detail::move_group_elements<Count, Properties>(
      g, [&](std::size_t own, std::size_t shared) { to[own] = static_cast<T>(from[shared]); });
}
template <sycl::detail::any_group Group, class Iterator, class T, int Count,
          class Properties = empty_properties_t>
void group_load(Group g, Iterator from, vec<T, Count>& to, Properties properties = {}) {
  experimental::group_load(g, from, span<T, Count>{&to[0], Count}, properties);
}
template <sycl::detail::any_group Group, class Iterator, class T,
          class Properties = empty_properties_t>
  requires requires(Iterator from, T& to) { to = *from; }
void group_load(Group g, Iterator from, T& to, Properties properties = {}) {
  experimental::group_load(g, from, span<T, 1>{&to, 1}, properties);
}
/// @}

/// Has each work-item of a group write its share of the elements at `to`.
/// @clause{group-load-store}
/// @{
template <sycl::detail::any_group Group, class T, std::size_t Count, class Iterator,
          class Properties = empty_properties_t>
  requires(Count != dynamic_extent)
void group_store(Group g, span<T, Count> from, Iterator to, Properties /*properties*/ = {}) {
  sycl::detail::move_group_elements<Count, Properties>(
      g, [&](std::size_t own, std::size_t shared) { to[shared] = from[own]; });
}
template <sycl::detail::any_group Group, class T, int Count, class Iterator,
          class Properties = empty_properties_t>
void group_store(Group g, const vec<T, Count>& from, Iterator to, Properties properties = {}) {
  experimental::group_store(g, span<const T, Count>{&from[0], Count}, to, properties);
}
template <sycl::detail::any_group Group, class T, class Iterator,
          class Properties = empty_properties_t>
  requires requires(const T& from, Iterator to) { *to = from; }
void group_store(Group g, const T& from, Iterator to, Properties properties = {}) {
  experimental::group_store(g, span<const T, 1>{&from, 1}, to, properties);
}
/// @}

} // namespace ext::oneapi::experimental
} // namespace sycl
