#pragma once

// How a generated kernel is submitted to a SYCL device.

#include "launch.hpp"

#include <sycl/sycl.hpp>

#include <algorithm>
#include <numeric>

namespace generated {

using submission = void (*)(sycl::handler& handler, const sycl::device& device,
                            const addresses& global);

/// Defined in the generated device.cpp. Null if it has no such kernel.
submission submission_of(u64 seed);

template <int Dimensions>
sycl::range<Dimensions> range_of(const sizes& each) {
  if constexpr (Dimensions == 1)
    return {each[0]};
  else if constexpr (Dimensions == 2)
    return {each[0], each[1]};
  else
    return {each[0], each[1], each[2]};
}

/// Kernels of odd seeds require a sub-group size that divides their work-group. 1 stands for none.
template <class Kernel>
constexpr std::size_t sub_group_size =
    Kernel::shape.uses_sub_groups && Kernel::seed % 2 != 0 ? std::gcd(Kernel::shape.group_size(), 8)
                                                           : 1;

template <class Kernel>
void submit(sycl::handler& handler, const sycl::device& device, const addresses& global) {
  constexpr launch_shape shape = Kernel::shape;
  constexpr int dimensions = shape.dimensions;
  const arguments<Kernel> in{global};
  if constexpr (shape.group_size() == 0) {
    handler.parallel_for<Kernel>(range_of<dimensions>(shape.global),
                                 [=](sycl::item<dimensions> item) { Kernel::run(item, in, {}); });
  } else {
    const sycl::local_accessor<typename Kernel::column> tile{2 * shape.group_size(), handler};
    const sycl::local_accessor<typename Kernel::cell> cells{shape.group_size(), handler};
    const sycl::local_accessor<typename Kernel::links> links{shape.group_size(), handler};
    const sycl::nd_range all{range_of<dimensions>(shape.global), range_of<dimensions>(shape.local)};
    const auto body = [=](sycl::nd_item<dimensions> item) {
      Kernel::run(item, in, {&tile[0], &cells[0], &links[0]});
    };
    if constexpr (constexpr std::size_t size = sub_group_size<Kernel>; size > 1)
      if (std::ranges::count(device.get_info<sycl::info::device::sub_group_sizes>(), size) != 0)
        return handler.parallel_for(all, [=](sycl::nd_item<dimensions> item)
                                             [[sycl::reqd_sub_group_size(size)]] { body(item); });
    handler.parallel_for<Kernel>(all, body);
  }
}

} // namespace generated
