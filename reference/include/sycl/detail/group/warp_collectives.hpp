#pragma once

// The quick folds of a GPU whose work-group is made of whole warps. They are for the operations
// that SYCL knows, on numbers, and so may take values in any order and pad them with the identity.

#ifdef __SYCL_DEVICE_ONLY__

#include <sycl/detail/group/barrier.hpp>
#include <sycl/detail/group/shuffles.hpp>
#include <sycl/known_identity.hpp>

#include <type_traits>

namespace sycl::detail::on_warps {

inline constexpr std::uint32_t warp_size = 32;

inline bool all_are_whole() {
  return __refsycl_local_size(0) * __refsycl_local_size(1) * __refsycl_local_size(2) % warp_size ==
         0;
}

template <group_instruction Instruction, class T>
inline constexpr bool has_instruction =
    Instruction != group_instruction::none && std::is_integral_v<T> && sizeof(T) <= 4;

/// The lanes' values repeat after `period` of them, which is a power of two.
template <group_instruction Instruction, class T, class Operation>
T total_of_lanes(T x, const Operation& operation, std::uint32_t period = warp_size) {
  if constexpr (has_instruction<Instruction, T>)
    if (__refsycl_has_warp_totals()) {
      using word = std::conditional_t<std::is_signed_v<T>, std::int32_t, std::uint32_t>;
      return static_cast<T>(
          __refsycl_group_fold(word{x}, memory_scope::sub_group, fold_kind::total, Instruction));
    }
  for (std::uint32_t step = 1; step < warp_size && step < period; step *= 2)
    x = static_cast<T>(operation(x, detail::shuffle_by<__refsycl_shuffle_xor>(x, step)));
  // The extreme of two zeros, or with a NaN, depends on their order. All must get the same.
  if constexpr (std::is_floating_point_v<T> && !sum_of<Operation, T>) x = detail::shuffle(x, 0);
  return x;
}

template <class T, class Operation>
T scan_of_lanes(T x, const Operation& operation) {
  for (std::uint32_t step = 1; step < warp_size; step *= 2) {
    const T earlier = detail::shuffle_by<__refsycl_shuffle_up>(x, step);
    if (__refsycl_sub_group_local_id() >= step) x = static_cast<T>(operation(earlier, x));
  }
  return x;
}

// @clause{reduce-over-group} @clause{scan-over-group} @clause{group-function-synchronizes}
template <memory_scope Scope, fold_kind Kind, group_instruction Instruction, class T,
          class Operation>
T fold(const T& x, const Operation& operation) {
  if constexpr (Scope == memory_scope::sub_group) barrier<Scope>();
  constexpr bool is_total = Kind == fold_kind::total;
  const T through =
      is_total ? total_of_lanes<Instruction>(x, operation) : scan_of_lanes(x, operation);
  const T within =
      Kind == fold_kind::exclusive ? detail::shuffle_by<__refsycl_shuffle_up>(through, 1) : through;
  if constexpr (Scope == memory_scope::sub_group) return within;

  // Adding 0.0, unlike -0.0, would lose the sign of a zero.
  T identity = known_identity_v<Operation, T>;
  if constexpr (std::is_floating_point_v<T> && sum_of<Operation, T>) identity = -identity;
  auto* const slots = static_cast<T*>(__refsycl_scratch_local_memory(warp_size * sizeof(T)));
  const std::uint32_t own = __refsycl_sub_group_id(), lane = __refsycl_sub_group_local_id();
  if (lane == warp_size - 1) slots[own] = through;
  barrier<Scope>();
  // Few warps take few steps, unless one instruction takes all the lanes.
  const std::uint32_t count = __refsycl_sub_group_count();
  const std::uint32_t period = has_instruction<Instruction, T> && __refsycl_has_warp_totals()
                                   ? warp_size
                                   : 1U << (31 - __builtin_clz(2 * count - 1));
  const std::uint32_t slot = lane & (period - 1);
  const T share = slot < (is_total ? count : own) ? slots[slot] : identity;
  barrier<Scope>();
  const T others = total_of_lanes<Instruction>(share, operation, period);
  if (is_total || (Kind == fold_kind::exclusive && lane == 0)) return others;
  return static_cast<T>(operation(others, within));
}

} // namespace sycl::detail::on_warps

#endif
