#include <sycl/detail/reduction_plan.hpp>
#include <sycl/exception.hpp>

#include <algorithm>

namespace sycl::detail {
namespace {

std::size_t divide_up(std::size_t count, std::size_t size) {
  return count / size + (count % size != 0 ? 1 : 0);
}

bool is_empty(const extent& sizes) { return std::ranges::find(sizes, 0) != sizes.end(); }

/// A step whose work-groups have the size in `shape`, lie along x, and share `pass.count`.
reduction_step step_over(launch_shape shape, reduction_pass pass) {
  const std::size_t groups = std::max<std::size_t>(1, divide_up(pass.count, pass.per_group));
  shape.global = shape.local;
  shape.global[0] *= groups;
  pass.last = groups == 1;
  return {shape, groups, pass};
}

} // namespace

reduction_step plan_range_reduction(const command_group& group, const extent& sizes) {
  std::size_t count = is_empty(sizes) ? 0 : 1;
  for (const std::size_t size : sizes)
    if (__builtin_mul_overflow(count, size, &count))
      raise(errc::nd_range, clause{"nd-range-too-large"},
            "the number of work-items overflows std::size_t");

  // The host runs a work-group's share as one loop. Another processor's compiler makes vector lanes
  // of work-items, and a GPU needs many of them to hide its latency.
  const device_properties& device = target_device(group);
  const bool is_cpu = device.device_type == info::device_type::cpu;
  const std::size_t width =
      std::min<std::size_t>({targets_host(group) ? 1U
                             : is_cpu            ? 16U
                                                 : 256U,
                             device.max_work_group_size, device.max_work_item_sizes[0]});
  const std::size_t groups = std::max<std::size_t>(device.max_compute_units, 1) * 16;
  std::size_t rounds = std::max<std::size_t>(1, divide_up(divide_up(count, width), groups));
  // Where work-items take turns instead, each passes over the whole share: keep that in cache.
  if (is_cpu && width > 1) rounds = std::min<std::size_t>(rounds, 2048);
  return step_over({.local = {width, 1, 1}},
                   {.count = count, .per_group = rounds * width, .first = true});
}

reduction_step plan_nd_range_reduction(const launch_shape& shape) {
  if (is_empty(shape.global)) {
    // Nothing runs, but a variable may still have to be set to its identity.
    const extent local = is_empty(shape.local) ? extent{1, 1, 1} : shape.local;
    return step_over({.dimensions = shape.dimensions, .local = local}, {.per_group = 1});
  }
  std::size_t groups = 1; // A shape that makes no sense is refused when the kernel is added.
  for (std::size_t axis = 0; axis < 3; ++axis)
    groups *= shape.local[axis] == 0 ? 0 : shape.global[axis] / shape.local[axis];
  return {shape, groups, {.first = true}};
}

reduction_step next_reduction_step(const reduction_step& step) {
  const extent& local = step.shape.local;
  const std::size_t per_group = std::max<std::size_t>(4096, 32 * local[0] * local[1] * local[2]);
  return step_over(step.shape, {.count = step.groups, .per_group = per_group});
}

void* partial_results(command_group& group, std::size_t groups, std::size_t bytes,
                      std::size_t alignment) {
  std::size_t total = 0;
  if (__builtin_mul_overflow(groups, bytes, &total))
    throw exception{errc::memory_allocation, "a reduction's partial results do not fit in memory"};
  return scratch_memory(group, std::max<std::size_t>(total, 1), alignment);
}

} // namespace sycl::detail
