#pragma once

// What a device's collectives do within one sub-group.

#ifdef __SYCL_DEVICE_ONLY__

#include <sycl/detail/abi/device_intrinsics.hpp>
#include <sycl/detail/group/group_instructions.hpp>

#include <cstddef>
#include <cstdint>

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

/// Moves each word with one of the intrinsics for shuffles.
template <auto Intrinsic, class T>
T shuffle_by(const T& x, std::uint32_t operand) {
  auto bytes = words_of<T>::from(x);
  for (std::uint32_t& word : bytes.words) word = Intrinsic(word, operand);
  return bytes.to(x);
}

template <class T>
T shuffle(const T& x, std::uint32_t source) {
  return detail::shuffle_by<__refsycl_shuffle_32>(x, source);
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

} // namespace sycl::detail

#endif
