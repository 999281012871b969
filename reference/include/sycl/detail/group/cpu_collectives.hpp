#pragma once

// Reductions and scans on the native CPU device. The sub-groups of a work-group run in order there,
// so each takes up what those before it left, with no barrier. Each call has local memory of its
// own, since no barrier frees that for another.

#ifdef __SYCL_DEVICE_ONLY__

#include <sycl/detail/group/barrier.hpp>
#include <sycl/detail/group/shuffles.hpp>

namespace sycl::detail::on_cpu {

inline constexpr std::uint32_t most_lanes = 64;

template <class Memory>
Memory& own_memory() {
  return *static_cast<Memory*>(__refsycl_static_local_memory(sizeof(Memory), alignof(Memory)));
}

/// By halves, and so only for an operation that commutes.
template <class T, class Operation>
T total_of_lanes(T x, const Operation& operation) {
  const std::uint32_t lane = __refsycl_sub_group_local_id(), size = __refsycl_sub_group_size();
  const std::uint32_t most = __refsycl_sub_group_max_size();
  for (std::uint32_t half = most / 2; half != 0; half /= 2) {
    const bool has_partner = size == most || (lane ^ half) < size;
    const T partner = detail::shuffle(x, has_partner ? lane ^ half : lane);
    if (has_partner) x = static_cast<T>(operation(x, partner));
  }
  return detail::shuffle(x, 0);
}

/// Each lane keeps a sum of its own, and so the operation must commute.
template <class T, class Operation>
T total_by_lanes(const T& x, const Operation& operation) {
  struct memory {
    T sums[most_lanes], total;
    std::uint32_t width;
  };
  auto& kept = own_memory<memory>();
  const std::uint32_t own = __refsycl_sub_group_id(), size = __refsycl_sub_group_size();
  T& sum = kept.sums[__refsycl_sub_group_local_id()];
  if (own == 0) kept.width = size; // No later sub-group is wider.
  const T so_far = own == 0 ? x : static_cast<T>(operation(sum, x));
  sum = so_far;
  if (own + 1 == __refsycl_sub_group_count()) {
    T total = total_of_lanes(so_far, operation);
    if (size != __refsycl_sub_group_max_size())
      for (std::uint32_t lane = size; lane < kept.width; ++lane)
        total = static_cast<T>(operation(total, kept.sums[lane]));
    kept.total = total;
  }
  barrier<memory_scope::work_group>();
  return kept.total;
}

template <fold_kind Kind, class T, class Operation>
T fold_in_order(const T& x, const Operation& operation) {
  struct memory {
    words_of<T> sum, total;
  };
  auto& kept = own_memory<memory>();
  const std::uint32_t own = __refsycl_sub_group_id();
  const words_of<T> before = kept.sum;
  T through = detail::scan_lanes(x, operation);
  if (own != 0) through = static_cast<T>(operation(before.to(x), through));
  kept.sum = words_of<T>::from(detail::within_sub_group<fold_kind::total>(through));
  if constexpr (Kind == fold_kind::total) {
    if (own + 1 == __refsycl_sub_group_count()) kept.total = kept.sum;
    barrier<memory_scope::work_group>();
    return kept.total.to(x);
  } else {
    const T result = detail::within_sub_group<Kind>(through);
    barrier<memory_scope::work_group>();
    return Kind == fold_kind::exclusive && __refsycl_sub_group_local_id() == 0 ? before.to(x)
                                                                               : result;
  }
}

/// `Commutes` may be true only for a number.
template <memory_scope Scope, fold_kind Kind, bool Commutes, class T, class Operation>
T fold(const T& x, const Operation& operation) {
  constexpr bool in_any_order = Commutes && Kind == fold_kind::total;
  if constexpr (Scope == memory_scope::sub_group) {
    barrier<Scope>();
    if constexpr (in_any_order)
      return on_cpu::total_of_lanes(x, operation);
    else
      return detail::within_sub_group<Kind>(detail::scan_lanes(x, operation));
  } else if constexpr (in_any_order) {
    return on_cpu::total_by_lanes(x, operation);
  } else {
    return on_cpu::fold_in_order<Kind>(x, operation);
  }
}

} // namespace sycl::detail::on_cpu

#endif
