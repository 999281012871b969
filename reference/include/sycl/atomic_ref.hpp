#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/memory/atomic_operations.hpp>
#include <sycl/memory_model.hpp>

namespace sycl {

/// Orders the memory operations before and after it, as `order` says.
/// @clause{atomic-fence-synchronizes} @clause{atomic-fence-orders} @clause{atomic-fence-with-host}
/// @clause{consistency-one-relation} @clause{consistency-between-groups}
/// @clause{memory-order-seq-cst}
inline void atomic_fence(memory_order order, [[maybe_unused]] memory_scope scope) noexcept {
  if (order == memory_order::relaxed) return;
#ifdef __SYCL_DEVICE_ONLY__
  __refsycl_fence(order, scope);
#else
  // @clause{work-item-data-race}
  REFSYCL_CHECK(atomic_scope(scope));
  __atomic_thread_fence(detail::atomics::host_order(order));
#if defined(__SANITIZE_THREAD__) && !defined(__REFSYCL_CHECK__)
  // ThreadSanitizer ignores fences, so all of them also update one object.
  static int fences = 0;
  __atomic_fetch_add(&fences, 0, detail::atomics::host_order(order));
#endif
#endif
}

/// The orders of loads and stores that go with the order of read-modify-write operations.
/// @clause{atomic-ref-default-orders} @clause{atomic-ref-arguments-diagnosed}
template <memory_order ReadModifyWriteOrder>
struct memory_order_traits {
  static_assert(ReadModifyWriteOrder != memory_order::acquire &&
                    ReadModifyWriteOrder != memory_order::release,
                "the default order is relaxed, acq_rel or seq_cst");
  static constexpr memory_order read_order = detail::atomics::read_part(ReadModifyWriteOrder);
  static constexpr memory_order write_order = detail::atomics::write_part(ReadModifyWriteOrder);
};

/// Atomic operations on an object in global or local memory.
/// @clause{atomic-ref-types} @clause{atomic-ref-indivisible} @clause{atomic-ref-operations-by-type}
/// @clause{atomic-ref-as-standard} @clause{atomic-ref-address-space}
/// @clause{atomic-ref-eight-bytes}
/// @clause{atomic-ref-default-arguments} @clause{atomic-ref-floating-point}
template <class T, memory_order DefaultOrder, memory_scope DefaultScope,
          access::address_space AddressSpace = access::address_space::generic_space>
class atomic_ref {
  static constexpr bool is_integer = detail::atomics::integer<T>;
  static constexpr bool is_number = detail::atomics::number<T>;
  // @clause{atomic-ref-operations-by-type}
  static constexpr bool counts = is_integer || std::is_pointer_v<T>;
  using bitwise = detail::atomics::bitwise;
  using extreme = detail::atomics::extreme;

  // @clause{atomic-ref-types} @clause{atomic-ref-arguments-diagnosed}
  static_assert(is_number || std::is_pointer_v<T>,
                "atomic_ref takes int, long, long long, their unsigned types, float, double or a "
                "pointer");
  // @clause{atomic-ref-arguments-diagnosed} @clause{atomic-ref-address-space}
  static_assert(AddressSpace != access::address_space::private_space &&
                    AddressSpace != access::address_space::constant_space,
                "atomic_ref refers to global, local or generic memory");

public:
  using value_type = T;
  // @clause{atomic-ref-types}
  using difference_type = std::conditional_t<std::is_pointer_v<T>, std::ptrdiff_t, T>;

  // @clause{atomic-ref-always-lock-free}
  static constexpr std::size_t required_alignment = sizeof(T);
  // @clause{atomic-ref-always-lock-free}
  static constexpr bool is_always_lock_free = true;
  // @clause{atomic-ref-default-orders}
  static constexpr memory_order default_read_order = memory_order_traits<DefaultOrder>::read_order;
  // @clause{atomic-ref-default-orders}
  static constexpr memory_order default_write_order =
      memory_order_traits<DefaultOrder>::write_order;
  // @clause{atomic-ref-default-orders}
  static constexpr memory_order default_read_modify_write_order = DefaultOrder;
  // @clause{atomic-ref-default-orders}
  static constexpr memory_scope default_scope = DefaultScope;

  // @clause{atomic-ref-copy}
  explicit atomic_ref(T& object) noexcept : atomic_ref(object, host_too{}) {
    REFSYCL_EXPECT(detail::check::in_kernel(), clause{"atomic-ref-host-code"},
                   "host code uses sycl::atomic_ref");
  }
  /// @clause{atomic-ref-copy}
  atomic_ref(const atomic_ref&) noexcept = default;
  // @clause{atomic-ref-copy}
  atomic_ref& operator=(const atomic_ref&) = delete;

  /// @clause{atomic-ref-lock-free}
  bool is_lock_free() const noexcept { return is_always_lock_free; }

  /// @clause{atomic-ref-load-store} @clause{atomic-ref-default-arguments}
  /// @clause{atomic-ref-as-standard}
  void store(T operand, memory_order order = default_write_order,
             memory_scope scope = DefaultScope) const noexcept {
    REFSYCL_EXPECT(order == detail::atomics::write_part(order), clause{"atomic-ref-invalid-order"},
                   "an atomic store has an order that acquires");
    detail::atomics::store(object_, operand, order, scope);
  }
  // @clause{atomic-ref-default-arguments} @clause{atomic-ref-as-standard}
  // @clause{atomic-ref-load-store}
  T load(memory_order order = default_read_order,
         memory_scope scope = DefaultScope) const noexcept {
    // @clause{atomic-ref-invalid-order}
    REFSYCL_EXPECT(order == detail::atomics::read_part(order), clause{"atomic-ref-invalid-order"},
                   "an atomic load has an order that releases");
    return detail::atomics::load(object_, order, scope);
  }
  // @clause{atomic-ref-load-store}
  T operator=(T desired) const noexcept {
    store(desired);
    return desired;
  }
  // @clause{atomic-ref-load-store}
  operator T() const noexcept { return load(); }

  /// @clause{atomic-ref-exchange}
  /// @clause{atomic-ref-default-arguments}
  T exchange(T operand, memory_order order = DefaultOrder,
             memory_scope scope = DefaultScope) const noexcept {
    return detail::atomics::exchange(object_, operand, order, scope);
  }

  /// The weak forms never fail spuriously here.
  /// @clause{atomic-ref-compare-exchange} @clause{atomic-ref-compare-bits}
  bool compare_exchange_strong(T& expected, T desired, memory_order success, memory_order failure,
                               memory_scope scope = DefaultScope) const noexcept {
    REFSYCL_EXPECT(failure == detail::atomics::read_part(failure),
                   clause{"atomic-ref-invalid-order"},
                   "a compare-exchange has a failure order that releases");
    return detail::atomics::compare_exchange(object_, expected, desired, success, failure, scope);
  }
  /// @clause{atomic-ref-compare-one-order}
  bool compare_exchange_strong(T& expected, T desired, memory_order order = DefaultOrder,
                               memory_scope scope = DefaultScope) const noexcept {
    return compare_exchange_strong(expected, desired, order, detail::atomics::read_part(order),
                                   scope);
  }
  // @clause{atomic-ref-compare-exchange}
  bool compare_exchange_weak(T& expected, T desired, memory_order success, memory_order failure,
                             memory_scope scope = DefaultScope) const noexcept {
    return compare_exchange_strong(expected, desired, success, failure, scope);
  }
  // @clause{atomic-ref-compare-one-order}
  bool compare_exchange_weak(T& expected, T desired, memory_order order = DefaultOrder,
                             memory_scope scope = DefaultScope) const noexcept {
    return compare_exchange_strong(expected, desired, order, detail::atomics::read_part(order),
                                   scope);
  }

  /// @clause{atomic-ref-fetch-add} @clause{atomic-ref-pointer-steps}
  /// @clause{atomic-ref-default-arguments} @clause{atomic-ref-eight-bytes}
  T fetch_add(difference_type operand, memory_order order = DefaultOrder,
              memory_scope scope = DefaultScope) const noexcept {
    return detail::atomics::fetch_add(object_, operand, order, scope);
  }
  /// @clause{atomic-ref-fetch-sub}
  /// @clause{atomic-ref-default-arguments}
  T fetch_sub(difference_type operand, memory_order order = DefaultOrder,
              memory_scope scope = DefaultScope) const noexcept {
    return fetch_add(detail::atomics::negated(operand), order, scope);
  }

  /// @clause{atomic-ref-bitwise}
  /// @clause{atomic-ref-default-arguments}
  T fetch_and(T operand, memory_order order = DefaultOrder,
              memory_scope scope = DefaultScope) const noexcept
    requires is_integer
  {
    return detail::atomics::fetch_bitwise<bitwise::and_>(object_, operand, order, scope);
  }
  // @clause{atomic-ref-operations-by-type}
  // @clause{atomic-ref-bitwise}
  // @clause{atomic-ref-default-arguments}
  T fetch_or(T operand, memory_order order = DefaultOrder,
             memory_scope scope = DefaultScope) const noexcept
    requires is_integer
  {
    return detail::atomics::fetch_bitwise<bitwise::or_>(object_, operand, order, scope);
  }
  // @clause{atomic-ref-bitwise}
  // @clause{atomic-ref-default-arguments}
  T fetch_xor(T operand, memory_order order = DefaultOrder,
              memory_scope scope = DefaultScope) const noexcept
    requires is_integer
  {
    return detail::atomics::fetch_bitwise<bitwise::xor_>(object_, operand, order, scope);
  }

  /// @clause{atomic-ref-min-max}
  /// @clause{atomic-ref-default-arguments}
  T fetch_min(T operand, memory_order order = DefaultOrder,
              memory_scope scope = DefaultScope) const noexcept
    requires is_number
  {
    return detail::atomics::fetch_extreme<extreme::min>(object_, operand, order, scope);
  }
  // @clause{atomic-ref-min-max}
  // @clause{atomic-ref-default-arguments}
  T fetch_max(T operand, memory_order order = DefaultOrder,
              memory_scope scope = DefaultScope) const noexcept
    requires is_number
  {
    return detail::atomics::fetch_extreme<extreme::max>(object_, operand, order, scope);
  }

  /// @clause{atomic-ref-operators}
  T operator+=(difference_type operand) const noexcept {
    // @clause{atomic-ref-operators}
    return detail::atomics::sum(fetch_add(operand), operand);
  }
  // @clause{atomic-ref-operators}
  T operator-=(difference_type operand) const noexcept {
    return *this += detail::atomics::negated(operand);
  }
  // @clause{atomic-ref-operators}
  T operator++() const noexcept
    requires counts
  {
    return *this += 1;
  }
  // @clause{atomic-ref-operators}
  T operator--() const noexcept
    requires counts
  {
    return *this -= 1;
  }
  // @clause{atomic-ref-operators}
  T operator++(int) const noexcept
    requires counts
  {
    return fetch_add(1);
  }
  // @clause{atomic-ref-operators}
  T operator--(int) const noexcept
    requires counts
  {
    return fetch_sub(1);
  }
  T operator&=(T operand) const noexcept
    requires is_integer
  {
    // @clause{atomic-ref-operators}
    return fetch_and(operand) & operand;
  }
  // @clause{atomic-ref-operators}
  T operator|=(T operand) const noexcept
    requires is_integer
  {
    return fetch_or(operand) | operand;
  }
  // @clause{atomic-ref-operators}
  T operator^=(T operand) const noexcept
    requires is_integer
  {
    return fetch_xor(operand) ^ operand;
  }

private:
  template <class, access::address_space>
  friend class atomic;

  /// Chooses the constructor for the deprecated `atomic`, which SYCL does not forbid in host code.
  struct host_too {};

  atomic_ref(T& object, host_too) noexcept : object_(&object) {
    REFSYCL_EXPECT(
        detail::check::may_lie_in(&object, AddressSpace) && !detail::check::is_private(&object),
        clause{"atomic-ref-misuse"},
        "an atomic_ref refers to private memory, or to another address space than its own");
  }

  T* object_;
};

} // namespace sycl
