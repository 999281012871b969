#pragma once

// The atomic operations behind atomic_ref and atomic. Devices work on unsigned integers, so floats
// and pointers pass through their bits. The host device treats every scope as the widest.

#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/abi/device_intrinsics.hpp>
#include <sycl/memory_model.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace sycl::detail::atomics {

// @clause{atomic-ref-types}
template <class T>
concept integer = std::is_same_v<T, int> || std::is_same_v<T, unsigned> ||
                  std::is_same_v<T, long> || std::is_same_v<T, unsigned long> ||
                  std::is_same_v<T, long long> || std::is_same_v<T, unsigned long long>;

template <class T>
concept floating = std::is_same_v<T, float> || std::is_same_v<T, double>;

template <class T>
concept number = integer<T> || floating<T>;

template <class T>
using bits = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

/// What is left of `order` for an operation that only reads.
constexpr memory_order read_part(memory_order order) noexcept {
  if (order == memory_order::acq_rel) return memory_order::acquire;
  return order == memory_order::release ? memory_order::relaxed : order;
}

/// What is left of `order` for an operation that only writes.
constexpr memory_order write_part(memory_order order) noexcept {
  if (order == memory_order::acq_rel) return memory_order::release;
  return order == memory_order::acquire ? memory_order::relaxed : order;
}

#ifdef __SYCL_DEVICE_ONLY__

template <class T>
bits<T>* address(T* object) noexcept {
  return reinterpret_cast<bits<T>*>(object);
}

template <class T>
bits<T> encode(T value) noexcept {
  if constexpr (std::is_pointer_v<T>)
    return reinterpret_cast<bits<T>>(value);
  else
    return std::bit_cast<bits<T>>(value);
}

template <class T>
T decode(bits<T> value) noexcept {
  if constexpr (std::is_pointer_v<T>)
    return reinterpret_cast<T>(value);
  else
    return std::bit_cast<T>(value);
}

#else

// @clause{consistency-as-cpp} @clause{consistency-happens-before} @clause{memory-order-seq-cst}
// @clause{atomic-ref-release-acquire}
// @clause{memory-order-values}
constexpr int host_order(memory_order order) noexcept {
  switch (order) {
  case memory_order::relaxed:
    return __ATOMIC_RELAXED;
  case memory_order::acquire:
    return __ATOMIC_ACQUIRE;
  case memory_order::release:
    return __ATOMIC_RELEASE;
  case memory_order::acq_rel:
    return __ATOMIC_ACQ_REL;
  default:
    return __ATOMIC_SEQ_CST;
  }
}

#endif

// @clause{consistency-coherence}
// @clause{consistency-between-groups} @clause{consistency-one-relation}
// @clause{memory-scope-values}
template <class T>
T load(T* object, memory_order order, [[maybe_unused]] memory_scope scope) noexcept {
#ifdef __SYCL_DEVICE_ONLY__
  return decode<T>(__refsycl_atomic_load(address(object), read_part(order), scope));
#else
  REFSYCL_CHECK(atomic_scope(scope));
  T value;
  __atomic_load(object, &value, host_order(read_part(order)));
  return value;
#endif
}

// @clause{consistency-coherence}
// @clause{consistency-between-devices} @clause{memory-scope-values}
template <class T>
void store(T* object, T value, memory_order order, [[maybe_unused]] memory_scope scope) noexcept {
#ifdef __SYCL_DEVICE_ONLY__
  __refsycl_atomic_store(address(object), encode(value), write_part(order), scope);
#else
  REFSYCL_CHECK(atomic_scope(scope));
  __atomic_store(object, &value, host_order(write_part(order)));
#endif
}

// @clause{atomic-ref-exchange}
template <class T>
T exchange(T* object, T value, memory_order order, [[maybe_unused]] memory_scope scope) noexcept {
#ifdef __SYCL_DEVICE_ONLY__
  return decode<T>(__refsycl_atomic_exchange(address(object), encode(value), order, scope));
#else
  // @clause{atomic-ref-misuse}
  REFSYCL_CHECK(atomic_scope(scope));
  T earlier;
  __atomic_exchange(object, &value, &earlier, host_order(order));
  return earlier;
#endif
}

/// Compares bits, not values, and never fails spuriously.
/// @clause{atomic-ref-compare-exchange} @clause{atomic-ref-compare-bits}
template <class T>
bool compare_exchange(T* object, T& expected, T desired, memory_order success, memory_order failure,
                      [[maybe_unused]] memory_scope scope) noexcept {
  // Compilers and drivers refuse a failure that is ordered more strongly than the success.
  failure = read_part(failure);
  if (failure == memory_order::acquire && success == memory_order::release)
    success = memory_order::acq_rel;
  else if (failure > success)
    success = failure;
#ifdef __SYCL_DEVICE_ONLY__
  const bits<T> found = __refsycl_atomic_compare_exchange(address(object), encode(expected),
                                                          encode(desired), success, failure, scope);
  if (found == encode(expected)) return true;
  expected = decode<T>(found);
  return false;
#else
  // @clause{work-item-data-race}
  REFSYCL_CHECK(atomic_scope(scope));
  return __atomic_compare_exchange(object, &expected, &desired, false, host_order(success),
                                   host_order(failure));
#endif
}

/// Replaces the value `v` with `next(v)`, and gives `v`.
/// @clause{atomic-ref-indivisible} @clause{atomic-ref-floating-point}
template <class T, class Next>
T update(T* object, Next next, memory_order order, memory_scope scope) noexcept {
  T found = load(object, memory_order::relaxed, scope);
  while (!compare_exchange(object, found, next(found), order, memory_order::relaxed, scope)) {
  }
  return found;
}

/// `a + b`, which wraps round for signed integers too.
template <class T, class Step>
T sum(T a, Step b) noexcept {
  if constexpr (integer<T>) // NOLINTNEXTLINE(bugprone-misplaced-widening-cast): the same width.
    return static_cast<T>(static_cast<bits<T>>(a) + static_cast<bits<T>>(b));
  else
    return a + b;
}

/// `-a`, likewise.
/// @clause{atomic-ref-fetch-sub}
template <class T>
T negated(T a) noexcept {
  if constexpr (integer<T>)
    return static_cast<T>(bits<T>{} - static_cast<bits<T>>(a));
  else
    // @clause{atomic-ref-floating-point}
    return -a;
}

// @clause{memory-order-release-sequence} @clause{atomic-ref-fetch-add}
// @clause{atomic-ref-fetch-sub} @clause{atomic-ref-indivisible}
// @clause{atomic-with-host} @clause{memory-scope-narrowed}
template <class T, class Step>
T fetch_add(T* object, Step step, memory_order order,
            [[maybe_unused]] memory_scope scope) noexcept {
  // @clause{atomic-ref-pointer-steps}
  if constexpr (std::is_pointer_v<T>) step *= static_cast<Step>(sizeof(**object));
#ifdef __SYCL_DEVICE_ONLY__
  if constexpr (floating<T>)
    return __refsycl_atomic_add(object, step, order, scope);
  else
    return decode<T>(__refsycl_atomic_add(address(object), encode(step), order, scope));
#else
  // @clause{work-item-data-race}
  REFSYCL_CHECK(atomic_scope(scope));
  if constexpr (floating<T>)
    // @clause{atomic-ref-floating-point}
    return update(object, [step](T value) { return value + step; }, order, scope);
  else
    return __atomic_fetch_add(object, step, host_order(order));
#endif
}

enum class bitwise : std::uint8_t { and_, or_, xor_ };

// @clause{atomic-ref-bitwise}
template <bitwise Operation, integer T>
T fetch_bitwise(T* object, T mask, memory_order order,
                [[maybe_unused]] memory_scope scope) noexcept {
#ifdef __SYCL_DEVICE_ONLY__
  if constexpr (Operation == bitwise::and_)
    return decode<T>(__refsycl_atomic_and(address(object), encode(mask), order, scope));
  else if constexpr (Operation == bitwise::or_)
    return decode<T>(__refsycl_atomic_or(address(object), encode(mask), order, scope));
  else
    return decode<T>(__refsycl_atomic_xor(address(object), encode(mask), order, scope));
#else
  // @clause{work-item-data-race}
  REFSYCL_CHECK(atomic_scope(scope));
  if constexpr (Operation == bitwise::and_)
    return __atomic_fetch_and(object, mask, host_order(order));
  else if constexpr (Operation == bitwise::or_)
    return __atomic_fetch_or(object, mask, host_order(order));
  else
    return __atomic_fetch_xor(object, mask, host_order(order));
#endif
}

enum class extreme : std::uint8_t { min, max };

// @clause{atomic-ref-min-max}
template <extreme Which, number T>
T fetch_extreme(T* object, T operand, memory_order order, memory_scope scope) noexcept {
#ifdef __SYCL_DEVICE_ONLY__
  if constexpr (integer<T>) {
    using fixed = std::conditional_t<std::is_signed_v<T>, std::make_signed_t<bits<T>>, bits<T>>;
    auto* const target = reinterpret_cast<fixed*>(object);
    if constexpr (Which == extreme::min)
      return __refsycl_atomic_min(target, static_cast<fixed>(operand), order, scope);
    else
      return __refsycl_atomic_max(target, static_cast<fixed>(operand), order, scope);
  }
#endif
  const auto next = [operand](T value) {
    return (Which == extreme::min ? operand < value : value < operand) ? operand : value;
  };
#ifdef __SYCL_DEVICE_ONLY__
  // Most operands change nothing, and a relaxed update that changes nothing is as good as a load.
  if (order == memory_order::relaxed) {
    const T found = load(object, order, scope);
    if (!(Which == extreme::min ? operand < found : found < operand)) return found;
  }
#endif
  return update(object, next, order, scope);
}

} // namespace sycl::detail::atomics
