#pragma once

// What the tests of address spaces and of `multi_ptr` share.

#include "support/device_data.hpp"

#include <type_traits>
#include <vector>

namespace pointer_support {

/// Runs `function(global, local)` in one work-item and returns its result. Both accessors have
/// the elements 10, 11, 12 and 13.
template <class Function>
auto with_accessors(Function function) {
  using result = std::invoke_result_t<Function, sycl::accessor<int>, sycl::local_accessor<int>>;
  const std::vector<int> values = support::sequence(4, 10);
  sycl::buffer<int> elements(values.begin(), values.end());
  sycl::buffer<result> out(1);
  sycl::queue().submit([&](sycl::handler& group) {
    const sycl::accessor<int> global(elements, group);
    const sycl::local_accessor<int> local(4, group);
    const sycl::accessor slot(out, group, sycl::write_only);
    group.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) {
      for (int i = 0; i < 4; ++i) local[i] = global[i];
      slot[0] = function(global, local);
    });
  });
  return support::contents(out).front();
}

template <class From, class To>
concept only_explicitly = std::is_constructible_v<To, From> && !std::is_convertible_v<From, To>;

} // namespace pointer_support
