#pragma once

// What the handler's kernel launches forward to, once it has claimed the group's command.

#include <sycl/detail/algorithm/reduction_body.hpp>
#include <sycl/detail/launch/kernel_bodies.hpp>
#include <sycl/detail/runtime/command_group.hpp>
#include <sycl/exception.hpp>
#include <sycl/private_memory.hpp>

#include <cstddef>
#include <tuple>
#include <utility>

namespace sycl::detail {

/// @clause{single-task-once}
template <class Name, class Function>
void submit_single_task(command_group& group, const Function& function) {
  launch<Name, single_task_body<Function>>(group, {}, function);
}

/// @clause{parallel-for-offset}
template <class Name, int Dimensions, class Function>
void submit_parallel_for(command_group& group, range<Dimensions> sizes, id<Dimensions> offset,
                         const Function& function) {
  const launch_shape shape{Dimensions, to_extent(sizes), {}, offset != id<Dimensions>{}};
  launch<Name, range_body<Function, Dimensions>>(group, shape, function, sizes, offset);
}

/// @clause{parallel-for-each-point}
template <class Name, int Dimensions, class Function>
void submit_parallel_for(command_group& group, range<Dimensions> sizes, const Function& function) {
  submit_parallel_for<Name>(group, sizes, id<Dimensions>{}, function);
}

/// @clause{nd-range-each-point} @clause{nd-range-argument}
template <class Name, int Dimensions, class Function>
void submit_parallel_for(command_group& group, nd_range<Dimensions> space,
                         const Function& function) {
  launch<Name, nd_range_body<Function, Dimensions>>(group, launch_shape_of(space), function,
                                                    divided(space));
}

/// `rest` is any further reductions, then the function. @clause{reduction-several}
/// @clause{model-reductions}
template <class Name, int Dimensions, reduction_argument First, class... Rest>
void submit_parallel_for(command_group& group, range<Dimensions> sizes, const First& first,
                         const Rest&... rest) {
  launch_reduction<Name, Dimensions>(group, sizes, {Dimensions, to_extent(sizes)},
                                     std::tie(first, rest...), std::index_sequence_for<Rest...>{});
}

/// @clause{reduction-nd-range} @clause{model-reductions}
template <class Name, int Dimensions, reduction_argument First, class... Rest>
void submit_parallel_for(command_group& group, nd_range<Dimensions> space, const First& first,
                         const Rest&... rest) {
  launch_reduction<Name, Dimensions>(group, divided(space), launch_shape_of(space),
                                     std::tie(first, rest...), std::index_sequence_for<Rest...>{});
}

/// @clause{hierarchical-group-once} @clause{hierarchical-too-large}
template <class Name, int Dimensions, class Function>
void submit_parallel_for_work_group(command_group& group, range<Dimensions> groups,
                                    range<Dimensions> size, const Function& function,
                                    bool is_sized = true) {
  range<Dimensions> global;
  for (int d = 0; d < Dimensions; ++d)
    if (__builtin_mul_overflow(groups[d], size[d], &global[d]))
      raise(errc::nd_range, clause{"hierarchical-too-large"},
            "the number of work-items of the hierarchical kernel overflows std::size_t");

  launch<Name, hierarchical_body<Function, Dimensions>>(
      group, launch_shape_of(nd_range<Dimensions>{global, size}), function, is_sized,
      group_space<Dimensions>{groups, size, {}});
  // Last, since what the device has against the kernel comes first.
  if (groups.size() != 0 && size.size() > largest_hierarchical_group)
    raise(errc::nd_range, clause{"hierarchical-too-large"},
          "a work-group of a hierarchical kernel has more than 1024 work-items");
}

/// Unless the kernel requires a size, a work-group has one work-item: only its leader would work.
/// @clause{hierarchical-runtime-size} @clause{hierarchical-required-size}
template <class Name, int Dimensions, class Function>
void submit_parallel_for_work_group(command_group& group, range<Dimensions> groups,
                                    const Function& function) {
  using body = hierarchical_body<Function, Dimensions>;
  const extent required = required_work_group_size(
      group, kernel_definition<kernel_name<Name, Function>, body>::define());
  const auto size = from_axes<range<Dimensions>>(
      [&](int axis) { return required[axis] == 0 ? 1 : required[axis]; });
  // @clause{hierarchical-loop-needs-size}
  submit_parallel_for_work_group<Name>(group, groups, size, function, false);
}

} // namespace sycl::detail
