#pragma once

// Algorithms over a range in memory. On a device the work-items share the range. On the host they
// share one thread, so one of them does all of it.

#include <sycl/detail/barrier.hpp>
#include <sycl/detail/collectives.hpp>
#include <sycl/detail/partial.hpp>

#include <cstddef>

namespace sycl::detail {

/// The combination of the partial results of a group's work-items.
template <memory_scope Scope, class Partial, class Operation>
Partial merge_over_group(const Partial& own, const Operation& operation) {
  const auto merged = [&](Partial earlier, const Partial& later) {
    earlier.merge(later, operation);
    return earlier;
  };
  return scan<Scope, scan_kind::inclusive>(own, merged).total;
}

/// Combines `value_of(i)` for each i below `count`.
template <class T, class Group, class ValueOf, class Operation>
partial<T, true> joint_fold([[maybe_unused]] const Group& g, std::size_t count,
                            const ValueOf& value_of, const Operation& operation) {
  const auto fold = [&](std::size_t first, std::size_t step) {
    partial<T, true> result;
    for (std::size_t i = first; i < count; i += step)
      result.add(static_cast<T>(value_of(i)), operation);
    return result;
  };
#ifdef __SYCL_DEVICE_ONLY__
  barrier<Group::fence_scope>();
  return merge_over_group<Group::fence_scope>(
      fold(g.get_local_linear_id(), g.get_local_linear_range()), operation);
#else
  return once_for_group<Group::fence_scope>([&] { return fold(0, 1); });
#endif
}

/// Scans `count` values from `in` to `out`, which may be the same. `carry` comes before them all,
/// and is not empty in an exclusive scan.
template <scan_kind Kind, class Group, class InPtr, class OutPtr, class T, class Operation>
OutPtr joint_scan([[maybe_unused]] const Group& g, InPtr in, std::size_t count, OutPtr out,
                  partial<T, true> carry, const Operation& operation) {
#ifdef __SYCL_DEVICE_ONLY__
  const std::size_t self = g.get_local_linear_id(), step = g.get_local_linear_range();
  barrier<Group::fence_scope>();
  for (std::size_t base = 0; base < count; base += step) {
    // Work-items past the end come last, so their stand-in values reach no result.
    const bool active = base + self < count;
    const scan_result<T> round =
        scan<Group::fence_scope, Kind>(active ? static_cast<T>(in[base + self]) : T{}, operation);
    partial<T, true> own = carry;
    if (Kind == scan_kind::inclusive || self != 0) own.add(round.prefix, operation);
    if (active) out[base + self] = own.value();
    carry.add(round.total, operation);
  }
  barrier<Group::fence_scope>();
  return out + count;
#else
  return once_for_group<Group::fence_scope>([&] {
    for (std::size_t i = 0; i < count; ++i) {
      const auto value = static_cast<T>(in[i]);
      if (Kind == scan_kind::exclusive) out[i] = carry.value();
      carry.add(value, operation);
      if (Kind == scan_kind::inclusive) out[i] = carry.value();
    }
    return out + count;
  });
#endif
}

} // namespace sycl::detail
