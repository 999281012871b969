#pragma once

// The algorithms of <numeric> that run on a device. Each returns when its work is complete.

// @clause{algorithm-headers}
#include <sycl/detail/algorithm/chunked_sums.hpp>

#include <cstddef>
#include <functional>
#include <iterator>

namespace sycl::ext::refsycl {

/// Combines `init` with `function` of each element. @clause{algorithm-transform-reduce}
template <device_position In, typename T, typename Operation, typename Function>
  requires(!device_position<T>)
T transform_reduce(const device_policy& policy, In first, In last, T init, Operation operation,
                   Function function) {
  const std::size_t count = impl::length_of(first, last);
  return impl::reduce_terms(policy, impl::terms_of(count, function, first), count, init, operation);
}

/// Combines `init` with `function` of each pair of elements: by default, an inner product.
/// @clause{algorithm-transform-reduce}
template <device_position In1, device_position In2, typename T, typename Operation = std::plus<>,
          typename Function = std::multiplies<>>
T transform_reduce(const device_policy& policy, In1 first1, In1 last1, In2 first2, T init,
                   Operation operation = {}, Function function = {}) {
  const std::size_t count = impl::length_of(first1, last1);
  return impl::reduce_terms(policy, impl::terms_of(count, function, first1, first2), count, init,
                            operation);
}

/// Combines `init` with each element. @clause{algorithm-reduce}
/// @clause{algorithm-default-operation}
template <device_position In, typename T = std::iter_value_t<In>, typename Operation = std::plus<>>
T reduce(const device_policy& policy, In first, In last, T init = T(), Operation operation = {}) {
  const std::size_t count = impl::length_of(first, last);
  return impl::reduce_terms(policy, impl::terms_of(count, impl::copy_of(), first), count, init,
                            operation);
}

/// Stores the combination of each element with those before it. @clause{algorithm-inclusive-scan}
template <device_position In, device_position Out, typename Operation = std::plus<>>
Out inclusive_scan(const device_policy& policy, In first, In last, Out result,
                   Operation operation = {}) {
  return impl::scan_range<std::iter_value_t<In>>(
      policy, first, last, result, operation, impl::no_initial_value(), impl::scan_kind::inclusive);
}

/// The same, starting from `init`. @clause{algorithm-inclusive-scan}
template <device_position In, device_position Out, typename Operation, typename T>
Out inclusive_scan(const device_policy& policy, In first, In last, Out result, Operation operation,
                   T init) {
  return impl::scan_range<T>(policy, first, last, result, operation, init,
                             impl::scan_kind::inclusive);
}

/// Stores the combination of `init` with the elements before each one.
/// @clause{algorithm-exclusive-scan} @clause{algorithm-default-operation}
template <device_position In, device_position Out, typename T, typename Operation = std::plus<>>
Out exclusive_scan(const device_policy& policy, In first, In last, Out result, T init,
                   Operation operation = {}) {
  return impl::scan_range<T>(policy, first, last, result, operation, init,
                             impl::scan_kind::exclusive);
}

} // namespace sycl::ext::refsycl
