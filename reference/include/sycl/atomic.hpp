#pragma once

// The atomic type of SYCL 1.2.1, which SYCL 2020 deprecates.

#include <sycl/atomic_ref.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl {

/// Deprecated: relaxed atomic operations on the object to which a `multi_ptr` points.
/// @clause{atomic-legacy-operations} @clause{atomic-legacy-deprecated}
template <class T, access::address_space AddressSpace = access::address_space::global_space>
class atomic {
  // @clause{atomic-legacy-float} @clause{atomic-legacy-float-constrained}
  static constexpr bool is_integer = detail::atomics::integer<T>;
  static constexpr memory_scope scope = AddressSpace == access::address_space::local_space
                                            ? memory_scope::work_group
                                            : memory_scope::device;
  // @clause{atomic-legacy-operations}
  using reference = atomic_ref<T, memory_order::relaxed, scope, AddressSpace>;

public:
  /// @clause{atomic-legacy-reinterprets} @clause{atomic-legacy-deprecated}
  template <class PointerT, access::decorated IsDecorated>
  atomic(multi_ptr<PointerT, AddressSpace, IsDecorated> pointer)
      : object_(reinterpret_cast<T*>(pointer.get())) {
    static_assert(sizeof(PointerT) == sizeof(T), "the pointer's element has another size than T");
  }

  // @clause{atomic-legacy-float}
  // @clause{atomic-legacy-operations}
  void store(T operand, memory_order order = memory_order::relaxed) {
    ref(order).store(operand, order);
  }
  // @clause{atomic-legacy-float}
  // @clause{atomic-legacy-operations}
  T load(memory_order order = memory_order::relaxed) const { return ref(order).load(order); }
  // @clause{atomic-legacy-float}
  // @clause{atomic-legacy-operations}
  T exchange(T operand, memory_order order = memory_order::relaxed) {
    return ref(order).exchange(operand, order);
  }

  /// This and the operations below are for integers only. @clause{atomic-legacy-float}
  /// @clause{atomic-legacy-float-unavailable}
  /// @clause{atomic-legacy-operations}
  bool compare_exchange_strong(T& expected, T desired, memory_order success = memory_order::relaxed,
                               memory_order failure = memory_order::relaxed)
    requires is_integer
  {
    return ref(success, failure).compare_exchange_strong(expected, desired, success, failure);
  }
  // @clause{atomic-legacy-float-unavailable}
  // @clause{atomic-legacy-operations}
  T fetch_add(T operand, memory_order order = memory_order::relaxed)
    requires is_integer
  {
    return ref(order).fetch_add(operand, order);
  }
  // @clause{atomic-legacy-operations}
  T fetch_sub(T operand, memory_order order = memory_order::relaxed)
    requires is_integer
  {
    return ref(order).fetch_sub(operand, order);
  }
  // @clause{atomic-legacy-operations}
  T fetch_and(T operand, memory_order order = memory_order::relaxed)
    requires is_integer
  {
    return ref(order).fetch_and(operand, order);
  }
  // @clause{atomic-legacy-operations}
  T fetch_or(T operand, memory_order order = memory_order::relaxed)
    requires is_integer
  {
    return ref(order).fetch_or(operand, order);
  }
  // @clause{atomic-legacy-operations}
  T fetch_xor(T operand, memory_order order = memory_order::relaxed)
    requires is_integer
  {
    return ref(order).fetch_xor(operand, order);
  }
  // @clause{atomic-legacy-operations}
  T fetch_min(T operand, memory_order order = memory_order::relaxed)
    requires is_integer
  {
    return ref(order).fetch_min(operand, order);
  }
  // @clause{atomic-legacy-operations}
  T fetch_max(T operand, memory_order order = memory_order::relaxed)
    requires is_integer
  {
    return ref(order).fetch_max(operand, order);
  }

private:
  /// For an operation with the given orders.
  /// @clause{atomic-legacy-operations}
  reference ref([[maybe_unused]] auto... orders) const {
    REFSYCL_EXPECT(((orders == memory_order::relaxed) && ...), clause{"atomic-legacy-relaxed-only"},
                   "an operation of the deprecated atomic is not relaxed");
    return reference(*object_, typename reference::host_too{});
  }

  T* object_;
};

/// Deprecated: each of these calls the member that it is named after.
/// @clause{atomic-legacy-functions}
template <class T, access::address_space Space>
T atomic_load(atomic<T, Space> object, memory_order order = memory_order::relaxed) {
  return object.load(order);
}

// @clause{atomic-legacy-functions}
template <class T, access::address_space Space>
void atomic_store(atomic<T, Space> object, std::type_identity_t<T> operand,
                  memory_order order = memory_order::relaxed) {
  object.store(operand, order);
}

// @clause{atomic-legacy-functions}
template <class T, access::address_space Space>
bool atomic_compare_exchange_strong(atomic<T, Space> object, T& expected,
                                    std::type_identity_t<T> desired,
                                    memory_order success = memory_order::relaxed,
                                    memory_order failure = memory_order::relaxed) {
  return object.compare_exchange_strong(expected, desired, success, failure);
}

// @clause{atomic-legacy-functions}
#define REFSYCL_ATOMIC_FUNCTION(MEMBER)                                                            \
  template <class T, access::address_space Space>                                                  \
  T atomic_##MEMBER(atomic<T, Space> object, std::type_identity_t<T> operand,                      \
                    memory_order order = memory_order::relaxed) {                                  \
    return object.MEMBER(operand, order);                                                          \
  }
REFSYCL_ATOMIC_FUNCTION(exchange)
REFSYCL_ATOMIC_FUNCTION(fetch_add)
REFSYCL_ATOMIC_FUNCTION(fetch_sub)
REFSYCL_ATOMIC_FUNCTION(fetch_and)
REFSYCL_ATOMIC_FUNCTION(fetch_or)
REFSYCL_ATOMIC_FUNCTION(fetch_xor)
REFSYCL_ATOMIC_FUNCTION(fetch_min)
REFSYCL_ATOMIC_FUNCTION(fetch_max)
#undef REFSYCL_ATOMIC_FUNCTION

} // namespace sycl
