#pragma once

// What headers may call in the device pass. The device compiler binds each function for each
// format. None of them exists in the host pass.
//
// Device code may also use the compiler's own built-ins (`__builtin_clz`, `__builtin_memcpy`,
// `__builtin_fma` and the like), the functions of <cmath> on float and double, and `assert`.

#ifdef __SYCL_DEVICE_ONLY__

#include <sycl/aspect.hpp>
#include <sycl/memory_model.hpp>

#include <cstddef>
#include <cstdint>

/// Declares `__refsycl_ocl_NAME`, the function NAME of OpenCL C's math, integer, common or native_
/// group, for the argument types with which it is called: `__refsycl_ocl_ldexp<float>(x, 3)`. The
/// template argument is the result type. Arguments are float, double, the fixed-width integers, or
/// pointers to them, exactly as one scalar overload of OpenCL C takes them. Use at global scope.
#define REFSYCL_OPENCL_FUNCTION(NAME)                                                              \
  template <class Result, class... Arguments>                                                      \
  Result __refsycl_ocl_##NAME(Arguments...) noexcept

extern "C" {

/// A constant for each format. Where it is true, a launch has no work-items beyond its range, and
/// from one barrier to the next the sub-groups of a work-group run one after another, in order.
bool __refsycl_is_cpu() noexcept;

/// A constant for each format. It is true for PTX, whose sub-groups have 32 work-items.
bool __refsycl_has_warps() noexcept;

/// A constant that only code under that may ask for. If it is true, `__refsycl_group_fold` gives
/// the total of a whole sub-group's 32-bit integers.
bool __refsycl_has_warp_totals() noexcept;

/// False only if the launch has no offset, which the body's own copy of it does not tell a
/// compiler.
bool __refsycl_has_offset() noexcept;

// Work-items. `axis` is 0 for x, 1 for y and 2 for z. The global offset is always zero.
std::size_t __refsycl_global_id(int axis) noexcept;
std::size_t __refsycl_global_size(int axis) noexcept;
std::size_t __refsycl_local_id(int axis) noexcept;
std::size_t __refsycl_local_size(int axis) noexcept;
std::size_t __refsycl_group_id(int axis) noexcept;
std::size_t __refsycl_group_count(int axis) noexcept;

// Sub-groups. The last one of a work-group may be smaller than the largest.
std::uint32_t __refsycl_sub_group_id() noexcept;
std::uint32_t __refsycl_sub_group_count() noexcept;
std::uint32_t __refsycl_sub_group_local_id() noexcept;
std::uint32_t __refsycl_sub_group_size() noexcept;
std::uint32_t __refsycl_sub_group_max_size() noexcept;

// Barriers, each with an acquire-release fence on global and local memory.
void __refsycl_work_group_barrier(sycl::memory_scope fence_scope) noexcept;
void __refsycl_sub_group_barrier(sycl::memory_scope fence_scope) noexcept;
void __refsycl_fence(sycl::memory_order order, sycl::memory_scope scope) noexcept;

// The value that the work-item `source` of the sub-group passes. The whole sub-group must call.
std::uint32_t __refsycl_shuffle_32(std::uint32_t value, std::uint32_t source) noexcept;
std::uint64_t __refsycl_shuffle_64(std::uint64_t value, std::uint32_t source) noexcept;

// Only code under `__refsycl_has_warps` may call these, and the whole sub-group must. They give the
// value of the work-item that is `step` lower, or whose id differs in the bits of `step`.
std::uint32_t __refsycl_shuffle_up(std::uint32_t value, std::uint32_t step) noexcept;
std::uint32_t __refsycl_shuffle_xor(std::uint32_t value, std::uint32_t step) noexcept;

/// Bit n is the vote, one or zero, of the sub-group's work-item n. In SPIR-V the whole sub-group
/// must call. Elsewhere the bits of those that do not are zero.
std::uint64_t __refsycl_ballot(std::uint32_t vote) noexcept;

/// One if any work-item of the work-group passes one, and zero if all pass zero. All must call.
std::uint32_t __refsycl_work_group_any(std::uint32_t vote) noexcept;

/// Sets the kernel's failure flag. The work-item does no more of its work, but still attends the
/// barriers and the other operations of its groups.
[[noreturn]] void __refsycl_give_up() noexcept;

/// The kernel's local-memory argument.
std::byte* __refsycl_local_memory() noexcept;

/// Uninitialised local memory: a block of its own for each call, once every function has been
/// inlined into the kernel. Both arguments must be constants by then.
void* __refsycl_static_local_memory(std::size_t bytes, std::size_t alignment) noexcept;

/// One block of local memory, aligned to 16, that all calls in a kernel share. It is as large as
/// the largest request. `bytes` must be a constant once every function has been inlined.
void* __refsycl_scratch_local_memory(std::size_t bytes) noexcept;

/// 24 bytes of private memory, aligned to 8, that all calls in a work-item share.
void* __refsycl_work_item_state() noexcept;

// In a hierarchical kernel the leader of a work-group runs the code, but all of its work-items run
// what lies between these two calls. See docs/lowering.adoc.
void __refsycl_begin_work_items() noexcept;
void __refsycl_end_work_items() noexcept;

/// The calling work-item's own block, which lasts from one such stretch to the next.
std::byte* __refsycl_private_block() noexcept;
/// The offset of a part of that block: a part of its own for each call, once every function has
/// been inlined into the kernel. Both arguments must be constants by then.
std::size_t __refsycl_reserve_private(std::size_t bytes, std::size_t alignment) noexcept;

// The processor's conversions of binary16. Only code under `__refsycl_is_cpu` or
// `__refsycl_has_warps` may call them.
std::uint16_t __refsycl_encode_half(float value) noexcept;
float __refsycl_decode_half(std::uint16_t encoded) noexcept;
/// Only code under `__refsycl_has_warps` may call it.
std::uint16_t __refsycl_fma_half(std::uint16_t a, std::uint16_t b, std::uint16_t c) noexcept;

// Which memory a pointer that is not null points into.
bool __refsycl_is_global(const volatile void* pointer) noexcept;
bool __refsycl_is_local(const volatile void* pointer) noexcept;
bool __refsycl_is_private(const volatile void* pointer) noexcept;

/// Makes every kernel that can reach this call need the aspect, which is a literal. It costs
/// nothing at run time. The use of `double`, `_Float16` and 64-bit atomics is found without it.
void __refsycl_uses_aspect(sycl::aspect aspect) noexcept;

} // extern "C"

/// Prints as OpenCL C's printf does. `format`, and each argument for `%s`, is a string literal.
template <class... Arguments>
int __refsycl_printf(const char* format, Arguments... arguments) noexcept;

// Atomic operations on global or local memory. The order and the scope need not be constants.
// Each gives the value that it found, so a compare-exchange succeeded if it gives `expected`.
#define REFSYCL_ATOMIC_UPDATE(NAME, T)                                                             \
  T __refsycl_atomic_##NAME(T* object, T operand, sycl::memory_order, sycl::memory_scope) noexcept;
#define REFSYCL_ATOMICS(SIGNED, T)                                                                 \
  T __refsycl_atomic_load(const T* object, sycl::memory_order, sycl::memory_scope) noexcept;       \
  void __refsycl_atomic_store(T* object, T value, sycl::memory_order,                              \
                              sycl::memory_scope) noexcept;                                        \
  T __refsycl_atomic_compare_exchange(T* object, T expected, T desired,                            \
                                      sycl::memory_order success, sycl::memory_order failure,      \
                                      sycl::memory_scope) noexcept;                                \
  REFSYCL_ATOMIC_UPDATE(exchange, T)                                                               \
  REFSYCL_ATOMIC_UPDATE(add, T)                                                                    \
  REFSYCL_ATOMIC_UPDATE(and, T)                                                                    \
  REFSYCL_ATOMIC_UPDATE(or, T)                                                                     \
  REFSYCL_ATOMIC_UPDATE(xor, T)                                                                    \
  REFSYCL_ATOMIC_UPDATE(min, T)                                                                    \
  REFSYCL_ATOMIC_UPDATE(max, T)                                                                    \
  REFSYCL_ATOMIC_UPDATE(min, SIGNED)                                                               \
  REFSYCL_ATOMIC_UPDATE(max, SIGNED)
REFSYCL_ATOMICS(std::int32_t, std::uint32_t)
REFSYCL_ATOMICS(std::int64_t, std::uint64_t)
REFSYCL_ATOMIC_UPDATE(add, float)
REFSYCL_ATOMIC_UPDATE(add, double)
#undef REFSYCL_ATOMICS
#undef REFSYCL_ATOMIC_UPDATE

#endif
