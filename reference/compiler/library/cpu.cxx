// The device intrinsics for the native CPU device that need no knowledge of its vectors. A
// work-group runs on one thread, and the lanes of a sub-group in step.

#include "library.hpp"

#include <sycl/detail/group/cpu_collectives.hpp>

#include <type_traits>

namespace {

template <class T>
T load(T* object, memory_order /*order*/, memory_scope /*scope*/) {
  return __atomic_load_n(object, __ATOMIC_SEQ_CST); // On x86-64 a weaker order costs the same.
}

template <class T>
void store(T* object, T value, memory_order order, memory_scope /*scope*/) {
  if (order == memory_order::seq_cst)
    __atomic_store_n(object, value, __ATOMIC_SEQ_CST);
  else
    __atomic_store_n(object, value, __ATOMIC_RELEASE);
}

template <class T>
T compare_exchange(T* object, T expected, T desired, memory_order /*success*/,
                   memory_order /*failure*/, memory_scope /*scope*/) {
  __atomic_compare_exchange_n(object, &expected, desired, false, __ATOMIC_SEQ_CST,
                              __ATOMIC_SEQ_CST);
  return expected;
}

template <fold_kind Kind, class T, class Operation>
[[gnu::always_inline]] T fold(T x, memory_scope group, const Operation& operation) {
  using sycl::detail::on_cpu::fold;
  return group == memory_scope::sub_group
             ? fold<memory_scope::sub_group, Kind, true>(x, operation)
             : fold<memory_scope::work_group, Kind, true>(x, operation);
}

template <class T>
T fold(T x, memory_scope group, fold_kind kind, group_instruction instruction) {
  const auto operation = [instruction](T a, T b) -> T {
    if (instruction != group_instruction::add)
      return (instruction == group_instruction::minimum) == (b < a) ? b : a;
    if constexpr (std::is_integral_v<T>)
      return static_cast<std::make_unsigned_t<T>>(a) + b;
    else
      return a + b;
  };
  return kind == fold_kind::total       ? fold<fold_kind::total>(x, group, operation)
         : kind == fold_kind::inclusive ? fold<fold_kind::inclusive>(x, group, operation)
                                        : fold<fold_kind::exclusive>(x, group, operation);
}

} // namespace

// @clause{consistency-between-groups} @clause{memory-order-seq-cst}
void __refsycl_fence(memory_order order, memory_scope scope) noexcept {
  if (order == memory_order::seq_cst && scope > memory_scope::work_group)
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
  else
    __atomic_thread_fence(__ATOMIC_ACQ_REL);
}

// @clause{half-conversion}
std::uint16_t __refsycl_encode_half(float value) noexcept {
  return __builtin_bit_cast(std::uint16_t, static_cast<_Float16>(value));
}
float __refsycl_decode_half(std::uint16_t encoded) noexcept {
  return __builtin_bit_cast(_Float16, encoded);
}

#define GROUP_FOLD(T, ...)                                                                         \
  T __refsycl_group_fold(T x, memory_scope group, fold_kind kind,                                  \
                         group_instruction instruction) noexcept {                                 \
    return fold(x, group, kind, instruction);                                                      \
  }
REFSYCL_GROUP_OPERANDS(GROUP_FOLD)

uint32_t __refsycl_work_group_any(uint32_t vote) noexcept {
  return fold(vote, memory_scope::work_group, fold_kind::total, group_instruction::maximum);
}

#define UPDATE(NAME, T, INSTRUCTION, BUILTIN)                                                      \
  T __refsycl_atomic_##NAME(T* object, T operand, memory_order, memory_scope) noexcept {           \
    return BUILTIN(object, operand, __ATOMIC_SEQ_CST, __MEMORY_SCOPE_SYSTEM);                      \
  }
REFSYCL_DEFINE_ATOMICS(UPDATE, int32_t, uint32_t)
REFSYCL_DEFINE_ATOMICS(UPDATE, int64_t, uint64_t)
UPDATE(add, float, , __scoped_atomic_fetch_add)
UPDATE(add, double, , __scoped_atomic_fetch_add)
