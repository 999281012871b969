#pragma once

// On a device, a sub-group works by shuffles, and the sub-groups of a work-group meet in scratch
// local memory. Each use of that memory ends with a barrier, which frees it for the next.
// See collectives.hpp.

#ifdef __SYCL_DEVICE_ONLY__

#include <sycl/detail/barrier.hpp>
#include <sycl/detail/device_intrinsics.hpp>
#include <sycl/detail/scan_result.hpp>

#include <cstddef>
#include <cstdint>

namespace sycl::detail {

/// The bytes of a trivially copyable value, in the units that shuffles move.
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

/// The inclusive scan of the sub-group, by doubling steps.
template <class T, class Operation>
T scan_lanes(T x, const Operation& operation) {
  const std::uint32_t lane = __refsycl_sub_group_local_id();
  for (std::uint32_t step = 1; step < __refsycl_sub_group_max_size(); step *= 2) {
    const T earlier = detail::shuffle(x, lane >= step ? lane - step : lane);
    if (lane >= step) x = static_cast<T>(operation(earlier, x));
  }
  return x;
}

/// Gives each work-item the combined totals of the sub-groups before its own, and of all.
/// `through` is its inclusive prefix within its sub-group.
template <class T, class Operation>
scan_result<T> scan_sub_groups(const T& through, const Operation& operation) {
  // The scratch memory has a fixed size, so very many sub-groups take turns at it.
  constexpr std::uint32_t window = sizeof(T) <= 32 ? 64 : sizeof(T) <= 256 ? 8 : 1;
  auto* slots =
      static_cast<words_of<T>*>(__refsycl_scratch_local_memory(window * sizeof(words_of<T>)));
  const std::uint32_t own = __refsycl_sub_group_id(), count = __refsycl_sub_group_count();
  const bool has_total = __refsycl_sub_group_local_id() + 1 == __refsycl_sub_group_size();

  scan_result<T> result{through, through};
  std::uint32_t base = 0;
  do {
    if (has_total && own - base < window) slots[own - base] = words_of<T>::from(through);
    barrier<memory_scope::work_group>();
    const std::uint32_t end = count - base < window ? count : base + window;
    for (std::uint32_t other = base; other < end; ++other) {
      if (other == own) result.prefix = result.total;
      const T next = slots[other - base].to(through);
      result.total = other == 0 ? next : static_cast<T>(operation(result.total, next));
    }
    barrier<memory_scope::work_group>();
    base += window;
  } while (base < count);
  return result;
}

template <memory_scope Scope, scan_kind Kind, class T, class Operation>
scan_result<T> scan(const T& x, const Operation& operation) {
  const std::uint32_t lane = __refsycl_sub_group_local_id();
  const T through = scan_lanes(x, operation);
  T prefix = through;
  if constexpr (Kind == scan_kind::exclusive)
    prefix = detail::shuffle(through, lane == 0 ? 0 : lane - 1);

  if constexpr (Scope == memory_scope::sub_group) {
    barrier<Scope>();
    return {prefix, detail::shuffle(through, __refsycl_sub_group_size() - 1)};
  } else {
    const scan_result<T> others = scan_sub_groups(through, operation);
    if (Kind == scan_kind::exclusive && lane == 0)
      prefix = others.prefix;
    else if (__refsycl_sub_group_id() != 0)
      prefix = static_cast<T>(operation(others.prefix, prefix));
    return {prefix, others.total};
  }
}

} // namespace sycl::detail

#endif
