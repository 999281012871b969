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
#include <sycl/detail/group/group_instructions.hpp>
#include <sycl/known_identity.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sycl::detail {

/// The bytes of a trivially copyable value, in the units that shuffles move.
/// @clause{group-algorithm-types} @clause{shuffles-any-type}
template <class T>
struct words_of {
  static constexpr std::size_t count = (sizeof(T) + 3) / 4;

  static words_of from(const T& value) {
    words_of result{};
    __builtin_memcpy(result.words, &value, sizeof(T));
    return result;
  }

  T to(T value) const {
    __builtin_memcpy(static_cast<void*>(&value), words, sizeof(T));
    return value;
  }

  std::uint32_t words[count];
};

template <class T>
T shuffle(const T& x, std::uint32_t source) {
  auto bytes = words_of<T>::from(x);
  for (std::uint32_t& word : bytes.words) word = __refsycl_shuffle_32(word, source);
  return bytes.to(x);
}

// @clause{select-from-group} @clause{group-function-synchronizes}
template <memory_scope Scope, class T>
T exchange(const T& x, std::size_t source, std::size_t self) {
  if constexpr (Scope == memory_scope::sub_group) {
    barrier<Scope>();
    return detail::shuffle(x, source < __refsycl_sub_group_size() ? source : self);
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

/// The inclusive scan of the sub-group, by doubling steps.
template <class T, class Operation>
T scan_lanes(T x, const Operation& operation) {
  const std::uint32_t lane = __refsycl_sub_group_local_id();
  std::uint32_t step = 1;
  do {
    const T earlier = detail::shuffle(x, lane >= step ? lane - step : lane);
    if (lane >= step) x = static_cast<T>(operation(earlier, x));
    step *= 2;
  } while (step < __refsycl_sub_group_max_size());
  return x;
}

/// The result within the sub-group, from its inclusive scan.
template <fold_kind Kind, class T>
T within_sub_group(const T& through) {
  const std::uint32_t lane = __refsycl_sub_group_local_id();
  if constexpr (Kind == fold_kind::inclusive) return through;
  if constexpr (Kind == fold_kind::exclusive)
    return detail::shuffle(through, lane == 0 ? 0 : lane - 1);
  return detail::shuffle(through, __refsycl_sub_group_size() - 1);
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

/// For sub-groups that run in order: each takes up the sum of those before it, with no barrier.
/// The memory is this call's own, since no barrier frees it for another.
template <fold_kind Kind, class T, class Operation>
T fold_in_order(const T& x, const Operation& operation) {
  const std::uint32_t own = __refsycl_sub_group_id(), lane = __refsycl_sub_group_local_id();
  const auto combine = [&](const words_of<T>& earlier, const T& later) {
    return static_cast<T>(operation(earlier.to(x), later));
  };
  struct memory {
    words_of<T> sum, total;
  };
  auto& kept = *static_cast<memory*>(__refsycl_static_local_memory(sizeof(memory), 4));

  T through = detail::scan_lanes(x, operation);
  const words_of<T> before = kept.sum;
  if (own != 0) through = combine(before, through);
  barrier<memory_scope::sub_group>();
  kept.sum = words_of<T>::from(detail::within_sub_group<fold_kind::total>(through));
  if constexpr (Kind == fold_kind::total) {
    if (own + 1 == __refsycl_sub_group_count()) kept.total = kept.sum;
    barrier<memory_scope::work_group>();
    return kept.total.to(x);
  } else {
    const T result = detail::within_sub_group<Kind>(through);
    return Kind == fold_kind::exclusive && lane == 0 ? before.to(x) : result;
  }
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
      // There the total of a work-group has a barrier of its own.
      if (!__refsycl_is_cpu() || Scope != memory_scope::work_group || Kind != fold_kind::total)
        barrier<Scope>();
      return static_cast<T>(result);
    }
  }
  if constexpr (Scope == memory_scope::sub_group) {
    barrier<Scope>();
    return detail::within_sub_group<Kind>(detail::scan_lanes(x, operation));
  } else {
    if constexpr (instruction == group_instruction::none) {
      if (__refsycl_is_cpu()) {
        const T result = detail::fold_in_order<Kind>(x, operation);
        if constexpr (Kind != fold_kind::total) barrier<Scope>();
        return result;
      }
      if (__refsycl_has_group_instructions()) return detail::fold_by_leader<Kind>(x, operation);
    }
    return detail::fold_by_sub_groups<Kind>(x, operation);
  }
}

} // namespace sycl::detail

#endif
