#include "core/plan/queue.hpp"
#include "core/program/kernel_checks.hpp"

#include <sycl/detail/algorithm/reduction_plan.hpp>
#include <sycl/exception.hpp>

#include <algorithm>

namespace sycl::detail {
namespace {

namespace core = refsycl::core;

std::size_t divide_up(std::size_t count, std::size_t size) {
  return count / size + (count % size != 0 ? 1 : 0);
}

std::size_t volume(const extent& sizes) { return sizes[0] * sizes[1] * sizes[2]; }

/// A step whose work-groups have the size in `shape`, lie along x, and share `pass.count`.
/// @clause{reduction-empty-range-identity}
reduction_step step_over(launch_shape shape, reduction_pass pass) {
  const std::size_t groups = std::max<std::size_t>(1, divide_up(pass.count, pass.per_group));
  shape.global = shape.local;
  // @clause{reduction-result}
  shape.global[0] *= groups;
  pass.last = groups == 1;
  return {shape, groups, pass};
}

// @clause{reduction-order} @clause{host-reduction-repeatable}
reduction_step first_over_range(const command_group& group, const kernel_record& kernel,
                                const launch_shape& shape) {
  const core::channel& channel = *group.queue.channel;
  const auto& loaded = channel.context->load(kernel, channel.device);
  // @clause{nd-range-too-large}
  core::check_shape(channel.device, loaded, kernel_form::range, shape);

  // The host runs a work-group's share as one loop, and so does the native CPU device if the
  // group is one vector. A driver for CPUs makes vector lanes of work-items, and a GPU needs many
  // of them to hide its latency.
  const device_properties& device = target_device(group);
  const bool has_lanes =
      device.device_type == info::device_type::cpu && !channel.device.is_in_process();
  std::size_t preferred = targets_host(group) ? 1 : has_lanes ? 16 : 256;
  if (channel.device.is_native_cpu()) preferred = loaded.limits.preferred_work_group_size_multiple;
  extent local = loaded.traits.required_work_group_size;
  if (local[0] == 0)
    local = {std::min({preferred, loaded.limits.work_group_size, device.max_work_item_sizes[0]}), 1,
             1};

  const std::size_t count = volume(shape.global), width = volume(local);
  const std::size_t groups = std::max<std::size_t>(device.max_compute_units, 1) * 16;
  std::size_t rounds = std::max<std::size_t>(1, divide_up(divide_up(count, width), groups));
  // If the work-items take turns after all, each passes over the whole share: keep that in cache.
  if (has_lanes) rounds = std::min<std::size_t>(rounds, 2048);
  return step_over({.dimensions = shape.dimensions, .local = local},
                   {.count = count, .per_group = rounds * width, .first = true});
}

reduction_step first_over_nd_range(const launch_shape& shape) {
  // @clause{reduction-empty-range} @clause{reduction-empty-range-identity}
  if (core::is_empty(shape)) {
    // Nothing runs, but a variable may still have to be set to its identity.
    const extent local = volume(shape.local) == 0 ? extent{1, 1, 1} : shape.local;
    return step_over({.dimensions = shape.dimensions, .local = local}, {.per_group = 1});
  }
  std::size_t groups = 1; // A shape that makes no sense is refused when the kernel is added.
  for (std::size_t axis = 0; axis < 3; ++axis)
    groups *= shape.local[axis] == 0 ? 0 : shape.global[axis] / shape.local[axis];
  return {shape, groups, {.first = true}};
}

} // namespace

reduction_step first_reduction_step(const command_group& group, const kernel_record& kernel,
                                    kernel_form form, const launch_shape& shape) {
  return form == kernel_form::range ? first_over_range(group, kernel, shape)
                                    : first_over_nd_range(shape);
}

// @clause{host-reduction-repeatable}
reduction_step next_reduction_step(const reduction_step& step) {
  const std::size_t per_group = std::max<std::size_t>(4096, 32 * volume(step.shape.local));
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
