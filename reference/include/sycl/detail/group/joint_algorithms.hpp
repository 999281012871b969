#pragma once

// Algorithms over a range in memory. On a device the work-items share the range. On the host they
// share one thread, so one of them does all of it.

#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/algorithm/partial.hpp>
#include <sycl/detail/group/barrier.hpp>
#include <sycl/detail/group/collectives.hpp>
#include <sycl/known_identity.hpp>

#include <cstddef>

namespace sycl::detail {

/// The combination of the partial results of a group's work-items.
template <memory_scope Scope, class T, bool MayBeEmpty, class Operation>
partial<T, MayBeEmpty> merge_over_group(const partial<T, MayBeEmpty>& own,
                                        const Operation& operation) {
  if constexpr (MayBeEmpty)
    return detail::fold<Scope, fold_kind::total>(
        own, [&](partial<T, true> earlier, const partial<T, true>& later) {
          earlier.merge(later, operation);
          return earlier;
        });
  else
    return partial<T, false>{detail::fold<Scope, fold_kind::total>(own.value(), operation)};
}

/// Combines `value_of(i)` for each i below `count`. For none, the result is empty or the identity.
template <class T, class Group, class ValueOf, class Operation>
partial<T, true> joint_fold([[maybe_unused]] const Group& g, std::size_t count,
                            const ValueOf& value_of, const Operation& operation) {
  REFSYCL_EXPECT(static_cast<std::ptrdiff_t>(count) >= 0, clause{"joint-range-valid"},
                 "the range of a joint algorithm ends before it begins");
  // @clause{joint-range}
  const auto fold_share = [&](auto result, std::size_t first, std::size_t step) {
    for (std::size_t i = first; i < count; i += step)
      result.add(static_cast<T>(value_of(i)), operation);
    return result;
  };
#ifdef __SYCL_DEVICE_ONLY__
  const std::size_t self = g.get_local_linear_id(), step = g.get_local_linear_range();
  barrier<Group::fence_scope>();
  if constexpr (has_known_identity_v<Operation, T>) { // Bare values may have an instruction.
    const partial<T, false> identity{known_identity_v<Operation, T>};
    return partial<T, true>{
        merge_over_group<Group::fence_scope>(fold_share(identity, self, step), operation).value()};
  } else {
    return merge_over_group<Group::fence_scope>(fold_share(partial<T, true>{}, self, step),
                                                operation);
  }
#else
  return once_for_group<Group::fence_scope>([&] { return fold_share(partial<T, true>{}, 0, 1); });
#endif
}

/// Scans `count` values from `in` to `out`, which may be the same. `carry` comes before them all,
/// and is not empty in an exclusive scan.
template <fold_kind Kind, class Group, class InPtr, class OutPtr, class T, class Operation>
OutPtr joint_scan([[maybe_unused]] const Group& g, InPtr in, std::size_t count, OutPtr out,
                  partial<T, true> carry, const Operation& operation) {
  REFSYCL_EXPECT(static_cast<std::ptrdiff_t>(count) >= 0, clause{"joint-range-valid"},
                 "the range of a joint algorithm ends before it begins");
#ifdef __SYCL_DEVICE_ONLY__
  const std::size_t self = g.get_local_linear_id(), step = g.get_local_linear_range();
  barrier<Group::fence_scope>();
  std::size_t base = 0;
  do {
    // Work-items past the end come last, so their stand-in values reach no result.
    const bool active = base + self < count;
    const T value = active ? static_cast<T>(in[base + self]) : T{};
    const T prefix = detail::fold<Group::fence_scope, Kind>(value, operation);
    if (Kind == fold_kind::inclusive || self != 0) carry.add(prefix, operation);
    if (active) out[base + self] = carry.value();
    if (Kind == fold_kind::exclusive) carry.add(value, operation);
    carry = partial<T, true>{detail::exchange<Group::fence_scope>(carry.value(), step - 1, self)};
    base += step;
  } while (base < count);
  barrier<Group::fence_scope>();
  return out + count;
#else
  return once_for_group<Group::fence_scope>([&] {
    for (std::size_t i = 0; i < count; ++i) {
      const auto value = static_cast<T>(in[i]);
      if (Kind == fold_kind::exclusive) out[i] = carry.value();
      carry.add(value, operation);
      if (Kind == fold_kind::inclusive) out[i] = carry.value();
    }
    return out + count;
  });
#endif
}

} // namespace sycl::detail
