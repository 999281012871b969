// The device intrinsics for SPIR-V. LLVM's back end turns each __spirv_ call into an instruction.

#include "library.hpp"

size_t __spirv_BuiltInGlobalInvocationId(int);
size_t __spirv_BuiltInGlobalSize(int);
size_t __spirv_BuiltInLocalInvocationId(int);
size_t __spirv_BuiltInWorkgroupSize(int);
size_t __spirv_BuiltInWorkgroupId(int);
size_t __spirv_BuiltInNumWorkgroups(int);
uint32_t __spirv_BuiltInSubgroupId();
uint32_t __spirv_BuiltInNumSubgroups();
uint32_t __spirv_BuiltInSubgroupLocalInvocationId();
uint32_t __spirv_BuiltInSubgroupSize();
uint32_t __spirv_BuiltInSubgroupMaxSize();
void __spirv_ControlBarrier(int execution, int scope, int semantics);
void __spirv_MemoryBarrier(int scope, int semantics);
uint32_t __spirv_GroupNonUniformShuffle(int execution, uint32_t value, uint32_t source);
void [[clang::opencl_global]] * __spirv_GenericCastToPtrExplicit_ToGlobal(void*, int storage);
void [[clang::opencl_local]] * __spirv_GenericCastToPtrExplicit_ToLocal(void*, int storage);
void [[clang::opencl_private]] * __spirv_GenericCastToPtrExplicit_ToPrivate(void*, int storage);

#define DECLARE_ATOMICS(T)                                                                         \
  T __spirv_AtomicLoad(T*, int scope, int semantics);                                              \
  void __spirv_AtomicStore(T*, int scope, int semantics, T);                                       \
  T __spirv_AtomicCompareExchange(T*, int scope, int equal, int unequal, T desired, T expected);
DECLARE_ATOMICS(uint32_t)
DECLARE_ATOMICS(uint64_t)

namespace {

// Numbers of the SPIR-V specification.
enum scope : int { cross_device, device, workgroup, subgroup, invocation };
enum storage : int { workgroup_storage = 4, cross_workgroup_storage = 5, function_storage = 7 };
enum semantics : int {
  acquire = 0x2,
  release = 0x4,
  acquire_release = 0x8,
  sequentially_consistent = 0x10,
  local_and_global_memory = 0x300,
};

// OpenCL allows the scope of one work-item only in fences on images.
// @clause{consistency-between-groups} @clause{memory-scope-values} @clause{atomic-with-host}
int scope_of(memory_scope scope) {
  return scope == memory_scope::system      ? cross_device
         : scope == memory_scope::device    ? device
         : scope == memory_scope::sub_group ? subgroup
                                            : workgroup;
}

// @clause{consistency-as-cpp} @clause{consistency-happens-before} @clause{consistency-one-relation}
// @clause{memory-order-seq-cst} @clause{atomic-ref-release-acquire}
int semantics_of(memory_order order) {
  if (order == memory_order::relaxed) return 0;
  return local_and_global_memory | (order == memory_order::acquire   ? acquire
                                    : order == memory_order::release ? release
                                    : order == memory_order::acq_rel ? acquire_release
                                                                     : sequentially_consistent);
}

template <class T>
T load(T* object, memory_order order, memory_scope scope) {
  return __spirv_AtomicLoad(object, scope_of(scope), semantics_of(order));
}

template <class T>
void store(T* object, T value, memory_order order, memory_scope scope) {
  __spirv_AtomicStore(object, scope_of(scope), semantics_of(order), value);
}

template <class T>
T compare_exchange(T* object, T expected, T desired, memory_order success, memory_order failure,
                   memory_scope scope) {
  // SPIR-V wants the order on success to be at least as strong as that on failure.
  if (failure == memory_order::seq_cst || success == memory_order::relaxed) success = failure;
  if (failure == memory_order::acquire && success == memory_order::release)
    success = memory_order::acq_rel;
  return __spirv_AtomicCompareExchange(object, scope_of(scope), semantics_of(success),
                                       semantics_of(failure), desired, expected);
}

/// Atomic addition of floating-point numbers is an extension, which not every driver has.
/// @clause{atomic-ref-floating-point}
template <class Bits, class T>
T add_by_exchange(T* object, T operand, memory_order order, memory_scope scope) {
  auto* bits = reinterpret_cast<Bits*>(object);
  Bits found = load(bits, memory_order::relaxed, known(scope));
  for (;;) {
    const Bits expected = found;
    const T value = __builtin_bit_cast(T, expected);
    found = compare_exchange(bits, expected, __builtin_bit_cast(Bits, value + operand),
                             known(order), memory_order::relaxed, known(scope));
    if (found == expected) return value;
  }
}

// @clause{model-barrier-consistency} @clause{barrier-is-fence} @clause{group-barrier}
// @clause{group-barrier-scope} @clause{sub-group-barrier}
void barrier(int execution, memory_scope scope) {
  __spirv_ControlBarrier(execution, scope_of(known(scope)), semantics_of(memory_order::acq_rel));
}

} // namespace

// The back end reads an axis only at a constant index.
#define QUERY_AXIS(NAME, BUILTIN)                                                                  \
  size_t __refsycl_##NAME(int axis) noexcept {                                                     \
    return axis == 0   ? __spirv_BuiltIn##BUILTIN(0)                                               \
           : axis == 1 ? __spirv_BuiltIn##BUILTIN(1)                                               \
                       : __spirv_BuiltIn##BUILTIN(2);                                              \
  }
QUERY_AXIS(global_id, GlobalInvocationId)
QUERY_AXIS(global_size, GlobalSize)
QUERY_AXIS(local_id, LocalInvocationId)
QUERY_AXIS(local_size, WorkgroupSize)
QUERY_AXIS(group_id, WorkgroupId)
QUERY_AXIS(group_count, NumWorkgroups)

uint32_t __refsycl_sub_group_id() noexcept { return __spirv_BuiltInSubgroupId(); }
uint32_t __refsycl_sub_group_count() noexcept { return __spirv_BuiltInNumSubgroups(); }
uint32_t __refsycl_sub_group_local_id() noexcept {
  return __spirv_BuiltInSubgroupLocalInvocationId();
}
uint32_t __refsycl_sub_group_size() noexcept { return __spirv_BuiltInSubgroupSize(); }
uint32_t __refsycl_sub_group_max_size() noexcept { return __spirv_BuiltInSubgroupMaxSize(); }

void __refsycl_work_group_barrier(memory_scope scope) noexcept { barrier(workgroup, scope); }
void __refsycl_sub_group_barrier(memory_scope scope) noexcept { barrier(subgroup, scope); }

void __refsycl_fence(memory_order order, memory_scope scope) noexcept {
  if (known(order) != memory_order::relaxed)
    __spirv_MemoryBarrier(scope_of(known(scope)), semantics_of(known(order)));
}

uint32_t __refsycl_shuffle_32(uint32_t value, uint32_t source) noexcept {
  return __spirv_GroupNonUniformShuffle(subgroup, value, source);
}

bool __refsycl_has_offset() noexcept { return true; }
bool __refsycl_is_cpu() noexcept { return false; }
bool __refsycl_has_warps() noexcept { return false; }
bool __refsycl_has_group_instructions() noexcept { return true; }

#define GROUP_FOLD(T, SUM, ORDER)                                                                  \
  T __spirv_Group##SUM##Add(int execution, int operation, T);                                      \
  T __spirv_Group##ORDER##Min(int execution, int operation, T);                                    \
  T __spirv_Group##ORDER##Max(int execution, int operation, T);                                    \
  T __refsycl_group_fold(T x, memory_scope group, fold_kind kind,                                  \
                         group_instruction instruction) noexcept {                                 \
    const int execution = scope_of(group), operation = static_cast<int>(kind);                     \
    if (instruction == group_instruction::add)                                                     \
      return __spirv_Group##SUM##Add(execution, operation, x);                                     \
    return instruction == group_instruction::minimum                                               \
               ? __spirv_Group##ORDER##Min(execution, operation, x)                                \
               : __spirv_Group##ORDER##Max(execution, operation, x);                               \
  }
REFSYCL_GROUP_OPERANDS(GROUP_FOLD)

uint64_t __refsycl_ballot(uint32_t vote) noexcept {
  const uint32_t lane = __refsycl_sub_group_local_id();
  return __spirv_GroupIAdd(subgroup, static_cast<int>(fold_kind::total),
                           lane < 64 ? uint64_t{vote} << lane : 0);
}

uint32_t __refsycl_work_group_any(uint32_t vote) noexcept {
  return __spirv_GroupUMax(workgroup, static_cast<int>(fold_kind::total), vote);
}

bool __refsycl_is_global(const volatile void* pointer) noexcept {
  return __spirv_GenericCastToPtrExplicit_ToGlobal(const_cast<void*>(pointer),
                                                   cross_workgroup_storage);
}
bool __refsycl_is_local(const volatile void* pointer) noexcept {
  return __spirv_GenericCastToPtrExplicit_ToLocal(const_cast<void*>(pointer), workgroup_storage);
}
bool __refsycl_is_private(const volatile void* pointer) noexcept {
  return __spirv_GenericCastToPtrExplicit_ToPrivate(const_cast<void*>(pointer), function_storage);
}

#define UPDATE(NAME, T, INSTRUCTION, BUILTIN)                                                      \
  T __spirv_Atomic##INSTRUCTION(T*, int scope, int semantics, T);                                  \
  T __refsycl_atomic_##NAME(T* object, T operand, memory_order order,                              \
                            memory_scope scope) noexcept {                                         \
    return __spirv_Atomic##INSTRUCTION(object, scope_of(known(scope)), semantics_of(known(order)), \
                                       operand);                                                   \
  }
REFSYCL_DEFINE_ATOMICS(UPDATE, int32_t, uint32_t)
REFSYCL_DEFINE_ATOMICS(UPDATE, int64_t, uint64_t)

float __refsycl_atomic_add(float* object, float operand, memory_order order,
                           memory_scope scope) noexcept {
  return add_by_exchange<uint32_t>(object, operand, order, scope);
}
double __refsycl_atomic_add(double* object, double operand, memory_order order,
                            memory_scope scope) noexcept {
  return add_by_exchange<uint64_t>(object, operand, order, scope);
}
