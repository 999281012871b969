#pragma once

// The algorithms of <algorithm> that run on a device. Each returns when its work is complete.

// @clause{algorithm-headers}
#include <sycl/detail/algorithm/algorithm_steps.hpp>
#include <sycl/detail/algorithm/merge_sort.hpp>

#include <cstddef>
#include <functional>

namespace sycl::ext::refsycl {

/// Calls `function` on a reference to each element. @clause{algorithm-for-each}
/// @clause{algorithm-function-objects}
template <device_position Position, typename Function>
void for_each(const device_policy& policy, Position first, Position last, Function function) {
  const std::size_t count = impl::length_of(first, last);
  impl::run_one_step(policy, count, [&](const impl::slices& memory) {
    return [function, data = memory.write(first, count)](std::size_t i) { function(data[i]); };
  });
}

/// Stores `function` of each element. @clause{algorithm-transform}
template <device_position In, device_position Out, typename Function>
Out transform(const device_policy& policy, In first, In last, Out result, Function function) {
  const std::size_t count = impl::length_of(first, last);
  // @clause{algorithm-overlap}
  impl::expect_no_overlap(count, result, first);
  return impl::store_terms(policy, impl::terms_of(count, function, first), count, result);
}

/// Stores `function` of each pair of elements. @clause{algorithm-transform}
template <device_position In1, device_position In2, device_position Out, typename Function>
Out transform(const device_policy& policy, In1 first1, In1 last1, In2 first2, Out result,
              Function function) {
  const std::size_t count = impl::length_of(first1, last1);
  // @clause{algorithm-overlap}
  impl::expect_no_overlap(count, result, first1, first2);
  return impl::store_terms(policy, impl::terms_of(count, function, first1, first2), count, result);
}

/// Assigns `value` to each element. @clause{algorithm-fill}
template <device_position Position, typename T>
void fill(const device_policy& policy, Position first, Position last, const T& value) {
  const std::size_t count = impl::length_of(first, last);
  impl::run_one_step(policy, count, [&](const impl::slices& memory) {
    return [value, data = memory.write(first, count)](std::size_t i) { data[i] = value; };
  });
}

/// Assigns each element to its counterpart at `result`. @clause{algorithm-copy}
template <device_position In, device_position Out>
Out copy(const device_policy& policy, In first, In last, Out result) {
  return refsycl::transform(policy, first, last, result, impl::copy_of());
}

/// Puts the elements in the order of `less`. @clause{algorithm-sort}
template <device_position Position, typename Compare = std::less<>>
void sort(const device_policy& policy, Position first, Position last, Compare less = {}) {
  impl::algorithm_steps steps(policy);
  impl::merge_sort(steps, first, impl::length_of(first, last), less);
  // @clause{algorithm-errors}
  steps.finish();
}

} // namespace sycl::ext::refsycl
