#pragma once

// The device libraries are compiled by a device pass of their own, to bitcode that lowering links.

#include <sycl/aspect.hpp>
#include <sycl/memory_model.hpp>

#include <cstddef>
#include <cstdint>

// A device pass emits only functions that have this attribute, and what they call.
#pragma clang attribute push([[clang::sycl_external]], apply_to = function)
#include <sycl/detail/abi/device_intrinsics.hpp>
#include <sycl/detail/group/group_instructions.hpp>
#pragma clang attribute pop

using std::int32_t, std::int64_t, std::size_t, std::uint32_t, std::uint64_t;
using sycl::memory_order, sycl::memory_scope;
using sycl::detail::fold_kind, sycl::detail::group_instruction;

// An order or a scope that is known only at run time is taken to be the strongest.

inline memory_order known(memory_order order) {
  return __builtin_constant_p(order) ? order : memory_order::seq_cst;
}

inline memory_scope known(memory_scope scope) {
  return __builtin_constant_p(scope) ? scope : memory_scope::system;
}

/// Defines the atomic intrinsics from `load`, `store`, `compare_exchange` and, for each update, a
/// macro `UPDATE(NAME, T, SPIR-V's name, the compiler's built-in)`.
#define REFSYCL_DEFINE_ATOMICS(UPDATE, SIGNED, T)                                                  \
  T __refsycl_atomic_load(const T* object, memory_order order, memory_scope scope) noexcept {      \
    return load(const_cast<T*>(object), known(order), known(scope));                               \
  }                                                                                                \
  void __refsycl_atomic_store(T* object, T value, memory_order order,                              \
                              memory_scope scope) noexcept {                                       \
    store(object, value, known(order), known(scope));                                              \
  }                                                                                                \
  T __refsycl_atomic_compare_exchange(T* object, T expected, T desired, memory_order success,      \
                                      memory_order failure, memory_scope scope) noexcept {         \
    return compare_exchange(object, expected, desired, known(success), known(failure),             \
                            known(scope));                                                         \
  }                                                                                                \
  UPDATE(exchange, T, Exchange, __scoped_atomic_exchange_n)                                        \
  UPDATE(add, T, IAdd, __scoped_atomic_fetch_add)                                                  \
  UPDATE(and, T, And, __scoped_atomic_fetch_and)                                                   \
  UPDATE(or, T, Or, __scoped_atomic_fetch_or)                                                      \
  UPDATE(xor, T, Xor, __scoped_atomic_fetch_xor)                                                   \
  UPDATE(min, T, UMin, __scoped_atomic_fetch_min)                                                  \
  UPDATE(max, T, UMax, __scoped_atomic_fetch_max)                                                  \
  UPDATE(min, SIGNED, SMin, __scoped_atomic_fetch_min)                                             \
  UPDATE(max, SIGNED, SMax, __scoped_atomic_fetch_max)
