#pragma once

// A kernel with reductions is launched several times. In the first pass each work-group runs its
// work-items and leaves partial results. Each later pass combines those of the pass before, until
// one work-group is left, which updates the variables. So any type and operation will do. Only
// a long array of variables needs atomic operations (see `reduction_variable::is_shared`); for all
// else a device gives the same result each time.

#include <sycl/detail/runtime/command_group.hpp>

#include <cstddef>

namespace sycl::detail {

struct reduction_pass {
  /// Points of the range, or partial results: in all, and for each work-group.
  std::size_t count = 0, per_group = 0;
  bool first = false, last = false;
};

struct reduction_step {
  launch_shape shape;
  std::size_t groups = 0;
  reduction_pass pass;
};

/// The first step of a launch in `shape`. A plain range gets work-groups that suit the device.
reduction_step first_reduction_step(const command_group& group, const kernel_record& kernel,
                                    kernel_form form, const launch_shape& shape);

/// The step after one that is not the last.
reduction_step next_reduction_step(const reduction_step& step);

/// Scratch memory with `bytes` for each of `groups` work-groups.
void* partial_results(command_group& group, std::size_t groups, std::size_t bytes,
                      std::size_t alignment);

} // namespace sycl::detail
