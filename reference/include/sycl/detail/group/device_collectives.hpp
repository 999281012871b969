#pragma once

// On a device, a collective is the target's own instruction if it has one, and otherwise is made of
// shuffles and scratch local memory. Each use of that memory ends with a barrier, which frees it
// for the next. See collectives.hpp.
//
// A loop with a barrier or a shuffle in it runs at least once. PoCL duplicates all of the code that
// follows a barrier which might be skipped.

#ifdef __SYCL_DEVICE_ONLY__

#include <sycl/detail/abi/device_intrinsics.hpp>
#include <sycl/detail/group/barrier.hpp>
#include <sycl/detail/group/cpu_collectives.hpp>
#include <sycl/detail/group/group_instructions.hpp>
#include <sycl/detail/group/shuffles.hpp>
#include <sycl/detail/group/warp_collectives.hpp>
#include <sycl/known_identity.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sycl::detail {

// @clause{select-from-group} @clause{group-function-synchronizes}
template <memory_scope Scope, class T>
T exchange(const T& x, std::size_t source, std::size_t self) {
  if constexpr (Scope == memory_scope::sub_group) {
    barrier<Scope>();
    // A warp takes any source, where a driver of SPIR-V might crash.
    const bool is_safe = __refsycl_has_warps() || source < __refsycl_sub_group_size();
    return detail::shuffle(x, is_safe ? source : self);
  } else {
    auto& slot = *static_cast<words_of<T>*>(__refsycl_scratch_local_memory(sizeof(words_of<T>)));
    if (self == source) slot = words_of<T>::from(x);
    barrier<Scope>();
    const T result = slot.to(x);
    barrier<Scope>();
    return result;
  }
}

/// How many values share the scratch memory at a time. More than that take turns.
template <class T, std::size_t Most>
inline constexpr std::uint32_t scratch_slots = sizeof(T) * Most <= 2048 ? Most
                                               : sizeof(T) <= 2048      ? 2048 / sizeof(T)
                                                                        : 1;

// @clause{group-function-resources}
template <class T>
words_of<T>* scratch_for(std::size_t slots) {
  return static_cast<words_of<T>*>(__refsycl_scratch_local_memory(slots * sizeof(words_of<T>)));
}

/// Each sub-group scans by shuffles, and each work-item then adds up the sub-groups' totals.
template <fold_kind Kind, class T, class Operation>
T fold_by_sub_groups(const T& x, const Operation& operation) {
  constexpr std::uint32_t window = scratch_slots<T, 32>;
  constexpr bool one_turn = window == 32; // Only PTX comes here, and has at most 32 warps.
  words_of<T>* const slots = scratch_for<T>(window);
  const std::uint32_t own = __refsycl_sub_group_id(), count = __refsycl_sub_group_count();
  const std::uint32_t lane = __refsycl_sub_group_local_id();
  const std::uint32_t wanted = Kind == fold_kind::total ? count : own;
  const T through = detail::scan_lanes(x, operation);

  T others = x;
  std::uint32_t base = 0;
  do {
    if (lane + 1 == __refsycl_sub_group_size() && (one_turn || own - base < window))
      slots[own - base] = words_of<T>::from(through);
    barrier<memory_scope::work_group>();
    if (base == 0) others = slots[0].to(x);
    // A constant bound lets the loop unroll, and neighbouring slots load together.
    for (std::uint32_t slot = 0; slot < window; slot += 4) {
      if (base + slot >= wanted) break;
      for (std::uint32_t next = slot; next < slot + 4 && next < window; ++next) {
        const words_of<T> stored = slots[next];
        if (base + next != 0 && base + next < wanted)
          others = static_cast<T>(operation(others, stored.to(x)));
      }
    }
    barrier<memory_scope::work_group>();
    base += window;
  } while (!one_turn && base < count);
  if constexpr (Kind == fold_kind::total) return others;

  const T prefix = detail::within_sub_group<Kind>(through);
  if (Kind == fold_kind::exclusive && lane == 0) return others;
  return own == 0 ? prefix : static_cast<T>(operation(others, prefix));
}

/// The work-items store their values, and the leader makes one pass over them.
template <fold_kind Kind, class T, class Operation>
T fold_by_leader(const T& x, const Operation& operation) {
  constexpr std::uint32_t window = scratch_slots<T, 256>;
  words_of<T>* const slots = scratch_for<T>(window);
  const std::uint32_t width = __refsycl_local_size(0), height = __refsycl_local_size(1);
  const std::uint32_t count = width * height * __refsycl_local_size(2);
  const std::uint32_t own =
      (__refsycl_local_id(2) * height + __refsycl_local_id(1)) * width + __refsycl_local_id(0);

  T total = x, result = x;
  std::uint32_t base = 0;
  do {
    if (own - base < window) slots[own - base] = words_of<T>::from(x);
    barrier<memory_scope::work_group>();
    if (own == 0) {
      for (std::uint32_t i = base == 0 ? 1 : 0; i < window && base + i < count; ++i) {
        const T before = total;
        total = static_cast<T>(operation(before, slots[i].to(x)));
        if (Kind != fold_kind::total)
          slots[i] = words_of<T>::from(Kind == fold_kind::inclusive ? total : before);
      }
      if (Kind == fold_kind::total) slots[0] = words_of<T>::from(total);
    }
    barrier<memory_scope::work_group>();
    const std::uint32_t slot = Kind == fold_kind::total ? 0 : own - base;
    if (slot < window) result = slots[slot].to(x);
    barrier<memory_scope::work_group>();
    base += window;
  } while (base < count);
  return result;
}

/// The instructions for floating-point extremes are left out: they treat NaN unlike `minimum`.
template <class T, class Operation>
constexpr group_instruction instruction_for() {
  constexpr bool integer = std::is_integral_v<T> && !std::is_same_v<T, bool>;
  if (sum_of<Operation, T> && (integer || std::is_floating_point_v<T>))
    return group_instruction::add;
  if (integer && operation_of<Operation, T, minimum>) return group_instruction::minimum;
  if (integer && operation_of<Operation, T, maximum>) return group_instruction::maximum;
  return group_instruction::none;
}

/// The type in which an instruction takes a `T`.
template <class T>
using instruction_operand = std::conditional_t<
    std::is_floating_point_v<T>, T,
    std::conditional_t<std::is_signed_v<T>,
                       std::conditional_t<sizeof(T) <= 4, std::int32_t, std::int64_t>,
                       std::conditional_t<sizeof(T) <= 4, std::uint32_t, std::uint64_t>>>;

// @clause{reduce-over-group} @clause{scan-over-group} @clause{group-function-synchronizes}
template <memory_scope Scope, fold_kind Kind, class T, class Operation>
T fold(const T& x, const Operation& operation) {
  constexpr group_instruction instruction = instruction_for<T, Operation>();
  if constexpr (instruction != group_instruction::none) {
    if (__refsycl_has_group_instructions()) {
      const auto result = __refsycl_group_fold(instruction_operand<T>{x}, Scope, Kind, instruction);
      if (!__refsycl_is_cpu()) barrier<Scope>(); // There the fold has its own.
      return static_cast<T>(result);
    }
  } else if (__refsycl_is_cpu()) {
    constexpr bool commutes = std::is_arithmetic_v<T> && has_known_identity_v<Operation, T>;
    return on_cpu::fold<Scope, Kind, commutes>(x, operation);
  }
  if constexpr (std::is_arithmetic_v<T> && has_known_identity_v<Operation, T>)
    if (__refsycl_has_warps() && __builtin_expect(on_warps::all_are_whole(), true))
      return on_warps::fold<Scope, Kind, instruction>(x, operation);
  if constexpr (Scope == memory_scope::sub_group) {
    barrier<Scope>();
    return detail::within_sub_group<Kind>(detail::scan_lanes(x, operation));
  } else {
    if constexpr (instruction == group_instruction::none)
      if (__refsycl_has_group_instructions()) return detail::fold_by_leader<Kind>(x, operation);
    return detail::fold_by_sub_groups<Kind>(x, operation);
  }
}

} // namespace sycl::detail

#endif
