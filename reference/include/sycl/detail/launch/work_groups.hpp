#pragma once

// How the work-items of an ND-range come to run, on a device and on the host.

#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/abi/device_intrinsics.hpp>
#include <sycl/detail/abi/host_work.hpp>
#include <sycl/detail/launch/index_space.hpp>
#include <sycl/detail/runtime/command_group.hpp>
#include <sycl/nd_item.hpp>

#include <cstddef>

namespace sycl::detail {

/// An `nd_range` with its division done.
template <int Dimensions>
struct group_space {
  range<Dimensions> groups, local;
  id<Dimensions> offset;
};

template <int Dimensions>
group_space<Dimensions> divided(const nd_range<Dimensions>& space) noexcept {
  return {space.get_group_range(), space.get_local_range(), space.get_offset()};
}

template <int Dimensions>
launch_shape launch_shape_of(const nd_range<Dimensions>& space) noexcept {
  return {Dimensions, to_extent(space.get_global_range()), to_extent(space.get_local_range()),
          space.get_offset() != id<Dimensions>{}};
}

#ifdef __SYCL_DEVICE_ONLY__

template <int Dimensions>
id<Dimensions> offset_of_launch(const id<Dimensions>& stored) noexcept {
  return from_axes<id<Dimensions>>(
      [&](int axis) { return __refsycl_has_offset() ? stored[Dimensions - 1 - axis] : 0; });
}

// @clause{model-work-group-ids} @clause{group-queries}
template <int Dimensions>
group<Dimensions> current_group(bool hierarchical = false) noexcept {
  using id_type = id<Dimensions>;
  using range_type = range<Dimensions>;
  return index_factory::make<group<Dimensions>>(
      from_axes<id_type>([](int axis) { return __refsycl_group_id(axis); }),
      from_axes<range_type>([](int axis) { return __refsycl_group_count(axis); }),
      from_axes<id_type>([&](int axis) { return hierarchical ? 0 : __refsycl_local_id(axis); }),
      from_axes<range_type>([](int axis) { return __refsycl_local_size(axis); }), hierarchical);
}

/// Begins the device's work-item, keeping the offset where `current_nd_item` finds it.
/// @clause{class-available-in-kernels} @clause{model-nd-range}
template <int Dimensions>
nd_item<Dimensions> enter_work_item(const group_space<Dimensions>& space) noexcept {
  const id<Dimensions> offset = offset_of_launch(space.offset);
  // @clause{khr-this-nd-item}
  *static_cast<id<Dimensions>*>(__refsycl_work_item_state()) = offset;
  return index_factory::make<nd_item<Dimensions>>(current_group<Dimensions>(), offset);
}

template <int Dimensions>
nd_item<Dimensions> current_nd_item() noexcept {
  // @clause{khr-this-nd-item} @clause{oneapi-this-work-item}
  return index_factory::make<nd_item<Dimensions>>(
      current_group<Dimensions>(), *static_cast<id<Dimensions>*>(__refsycl_work_item_state()));
}

#else

template <int Dimensions>
void publish(const group_space<Dimensions>& space, host_work& work) noexcept {
  static_assert(sizeof space <= sizeof work.space);
  __builtin_memcpy(work.space.data(), &space, sizeof space);
}

template <int Dimensions>
id<Dimensions> group_id_of(const host_work& work) noexcept {
  return from_axes<id<Dimensions>>([&](int axis) { return work.group[axis]; });
}

template <int Dimensions>
nd_item<Dimensions> make_nd_item(const group_space<Dimensions>& space,
                                 const id<Dimensions>& group_id,
                                 const id<Dimensions>& local_id) noexcept {
  return index_factory::make<nd_item<Dimensions>>(
      index_factory::make<group<Dimensions>>(group_id, space.groups, local_id, space.local),
      space.offset);
}

template <int Dimensions>
nd_item<Dimensions> current_nd_item() noexcept {
  REFSYCL_EXPECT(check::in_work_group(Dimensions), clause{"khr-this-needs-nd-range"},
                 "the caller is not in an ND-range kernel of these dimensions");
  const host_work& work = *host_current_work;
  group_space<Dimensions> space;
  __builtin_memcpy(static_cast<void*>(&space), work.space.data(), sizeof space);
  // @clause{khr-this-nd-item} @clause{oneapi-this-work-item}
  return make_nd_item(space, group_id_of<Dimensions>(work),
                      point_at(static_cast<std::size_t>(work.current), space.local));
}

/// Visits the work-items of `work`, until one of them synchronises.
/// @clause{model-work-group-ids} @clause{nd-range-each-point}
template <int Dimensions, class Visit>
[[gnu::always_inline]] inline void for_each_work_item(const group_space<Dimensions>& space,
                                                      host_work& work, const Visit& visit) {
  const id<Dimensions> group_id = group_id_of<Dimensions>(work);
  std::size_t index = work.first;
  // @clause{khr-this-nd-item}
  publish(space, work);
  work.rest = host_work::ownership::kept;
  for_each_point(space.local, work.first, work.last, [&](const id<Dimensions>& local_id) {
    // @clause{sub-group-ids} @clause{khr-this-nd-item}
    work.current = host_work::item_index{index++};
    visit(make_nd_item(space, group_id, local_id));
    return work.rest == host_work::ownership::kept;
  });
}

#endif

} // namespace sycl::detail
