// The device intrinsics for PTX, on NVVM's. A sub-group is a warp.

#include "library.hpp"

#define NVVM(NAME) asm("llvm.nvvm." NAME)

#define REGISTER(NAME)                                                                             \
  uint32_t NAME##_x() NVVM("read.ptx.sreg." #NAME ".x");                                           \
  uint32_t NAME##_y() NVVM("read.ptx.sreg." #NAME ".y");                                           \
  uint32_t NAME##_z() NVVM("read.ptx.sreg." #NAME ".z");                                           \
  static size_t NAME(int axis) {                                                                   \
    return axis == 0 ? NAME##_x() : axis == 1 ? NAME##_y() : NAME##_z();                           \
  }
REGISTER(tid)
REGISTER(ntid)
REGISTER(ctaid)
REGISTER(nctaid)

uint32_t lane() NVVM("read.ptx.sreg.laneid");
void block_barrier(int number) NVVM("barrier.cta.sync.aligned.all");
bool block_any(int number, bool vote) NVVM("barrier.cta.red.or.aligned.all");
void warp_barrier(uint32_t lanes) NVVM("bar.warp.sync");
void block_fence() NVVM("membar.cta");
void device_fence() NVVM("membar.gl");
void system_fence() NVVM("membar.sys");
uint32_t shuffle(uint32_t lanes, uint32_t value, uint32_t source, uint32_t last_lane)
    NVVM("shfl.sync.idx.i32");
uint32_t shuffle_up(uint32_t lanes, uint32_t value, uint32_t step, uint32_t first_lane)
    NVVM("shfl.sync.up.i32");
uint32_t shuffle_xor(uint32_t lanes, uint32_t value, uint32_t step, uint32_t last_lane)
    NVVM("shfl.sync.bfly.i32");

uint32_t active_lanes() NVVM("activemask");
uint32_t ballot(uint32_t lanes, bool vote) NVVM("vote.ballot.sync");

// Lowering binds these to NVVM's isspacep intrinsics, whose pointers this pass cannot spell.
extern "C" {
bool __nvvm_generic_isspacep_global(const volatile void*);
bool __nvvm_generic_isspacep_shared(const volatile void*);
bool __nvvm_generic_isspacep_local(const volatile void*);
}

namespace {

constexpr uint32_t warp_size = 32;

uint32_t work_group_size() { return ntid_x() * ntid_y() * ntid_z(); }

/// Lanes that a short warp lacks are not waited for. With a constant mask the driver need not test
/// at run time which lanes take part.
constexpr uint32_t all_lanes = ~uint32_t{0};

// @clause{consistency-between-groups} @clause{consistency-one-relation}
// @clause{memory-scope-values}
void fence(memory_scope scope) {
  if (scope == memory_scope::system)
    system_fence();
  else if (scope == memory_scope::device)
    device_fence();
  else
    block_fence();
}

/// Runs a relaxed operation between the fences that give it its order.
/// @clause{consistency-happens-before} @clause{memory-order-seq-cst}
/// @clause{atomic-ref-release-acquire}
template <class Operation>
auto ordered(memory_order order, memory_scope scope, Operation operation) {
  if (order != memory_order::relaxed && order != memory_order::acquire) fence(scope);
  const auto result = operation();
  if (order != memory_order::relaxed && order != memory_order::release) fence(scope);
  return result;
}

template <class T>
T load(T* object, memory_order order, memory_scope scope) {
  return ordered(order, scope, [&] { return __atomic_load_n(object, __ATOMIC_RELAXED); });
}

template <class T>
void store(T* object, T value, memory_order order, memory_scope scope) {
  if (order != memory_order::relaxed) fence(scope);
  __atomic_store_n(object, value, __ATOMIC_RELAXED);
}

/// An update that pays for fences anyway is made atomic for the host too.
/// @clause{cuda-ordered-updates}
bool includes_host(memory_order order, memory_scope scope) {
  return scope == memory_scope::system ||
         (scope == memory_scope::device && order != memory_order::relaxed);
}

#define SCOPED(ORDER, BUILTIN, ...)                                                                \
  (includes_host(ORDER, scope) ? BUILTIN(__VA_ARGS__, __MEMORY_SCOPE_SYSTEM)                       \
                               : BUILTIN(__VA_ARGS__, __MEMORY_SCOPE_DEVICE))

template <class T>
T compare_exchange(T* object, T expected, T desired, memory_order success, memory_order failure,
                   memory_scope scope) {
  const bool same = failure == memory_order::relaxed || failure == success;
  const memory_order order = same ? success : memory_order::seq_cst;
  return ordered(order, scope, [&] {
    SCOPED(order, __scoped_atomic_compare_exchange_n, object, &expected, desired, false,
           __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    return expected;
  });
}

} // namespace

size_t __refsycl_global_id(int axis) noexcept { return ctaid(axis) * ntid(axis) + tid(axis); }
size_t __refsycl_global_size(int axis) noexcept { return nctaid(axis) * ntid(axis); }
size_t __refsycl_local_id(int axis) noexcept { return tid(axis); }
size_t __refsycl_local_size(int axis) noexcept { return ntid(axis); }
size_t __refsycl_group_id(int axis) noexcept { return ctaid(axis); }
size_t __refsycl_group_count(int axis) noexcept { return nctaid(axis); }

// @clause{model-sub-group-layout}
uint32_t __refsycl_sub_group_id() noexcept {
  return ((tid_z() * ntid_y() + tid_y()) * ntid_x() + tid_x()) / warp_size;
}
uint32_t __refsycl_sub_group_count() noexcept {
  return (work_group_size() + warp_size - 1) / warp_size;
}
uint32_t __refsycl_sub_group_local_id() noexcept { return lane(); }
uint32_t __refsycl_sub_group_size() noexcept {
  const uint32_t left = work_group_size() - __refsycl_sub_group_id() * warp_size;
  return left < warp_size ? left : warp_size;
}
uint32_t __refsycl_sub_group_max_size() noexcept { return warp_size; }

// @clause{model-barrier-consistency} @clause{barrier-is-fence} @clause{group-barrier}
// @clause{group-barrier-scope}
void __refsycl_work_group_barrier(memory_scope scope) noexcept {
  const bool wider = known(scope) > memory_scope::work_group;
  if (wider) fence(known(scope));
  block_barrier(0);
  if (wider) fence(known(scope));
}

// @clause{sub-group-barrier}
void __refsycl_sub_group_barrier(memory_scope scope) noexcept {
  const bool wider = known(scope) > memory_scope::sub_group;
  if (wider) fence(known(scope));
  warp_barrier(all_lanes);
  if (wider) fence(known(scope));
}

uint32_t __refsycl_work_group_any(uint32_t vote) noexcept { return block_any(0, vote != 0); }

bool __refsycl_has_offset() noexcept { return true; }
bool __refsycl_is_cpu() noexcept { return false; }
bool __refsycl_has_warps() noexcept { return true; }
bool __refsycl_has_group_instructions() noexcept { return false; }

#define NO_GROUP_FOLD(T)                                                                           \
  T __refsycl_group_fold(T, memory_scope, fold_kind, group_instruction) noexcept {                 \
    __builtin_unreachable();                                                                       \
  }
NO_GROUP_FOLD(int64_t)
NO_GROUP_FOLD(uint64_t)
NO_GROUP_FOLD(float)
NO_GROUP_FOLD(double)

// Only for the total of a warp: see `__refsycl_has_warp_totals`. @clause{reduce-over-group}
#define WARP_TOTAL(T, SIGN)                                                                        \
  T total_add(T value, uint32_t lanes) NVVM("redux.sync.add");                                     \
  T total_min(T value, uint32_t lanes) NVVM("redux.sync." SIGN "min");                             \
  T total_max(T value, uint32_t lanes) NVVM("redux.sync." SIGN "max");                             \
  T __refsycl_group_fold(T x, memory_scope, fold_kind, group_instruction which) noexcept {         \
    if (which == group_instruction::add) return total_add(x, all_lanes);                           \
    return which == group_instruction::minimum ? total_min(x, all_lanes)                           \
                                               : total_max(x, all_lanes);                          \
  }
WARP_TOTAL(int32_t, "")
WARP_TOTAL(uint32_t, "u")

void __refsycl_fence(memory_order order, memory_scope scope) noexcept {
  if (known(order) != memory_order::relaxed) fence(known(scope));
}

uint32_t __refsycl_shuffle_32(uint32_t value, uint32_t source) noexcept {
  return shuffle(all_lanes, value, source, warp_size - 1);
}

uint32_t __refsycl_shuffle_up(uint32_t value, uint32_t step) noexcept {
  return shuffle_up(all_lanes, value, step, 0);
}

uint32_t __refsycl_shuffle_xor(uint32_t value, uint32_t step) noexcept {
  return shuffle_xor(all_lanes, value, step, warp_size - 1);
}

// @clause{half-conversion}
std::uint16_t __refsycl_encode_half(float value) noexcept {
  return __builtin_bit_cast(std::uint16_t, static_cast<_Float16>(value));
}
float __refsycl_decode_half(std::uint16_t encoded) noexcept {
  return __builtin_bit_cast(_Float16, encoded);
}

// @clause{math-fma}
std::uint16_t __refsycl_fma_half(std::uint16_t a, std::uint16_t b, std::uint16_t c) noexcept {
  const auto number = [](std::uint16_t encoded) { return __builtin_bit_cast(_Float16, encoded); };
  return __builtin_bit_cast(std::uint16_t,
                            __builtin_elementwise_fma(number(a), number(b), number(c)));
}

uint64_t __refsycl_ballot(uint32_t vote) noexcept { return ballot(active_lanes(), vote != 0); }

bool __refsycl_is_global(const volatile void* pointer) noexcept {
  return __nvvm_generic_isspacep_global(pointer);
}
bool __refsycl_is_local(const volatile void* pointer) noexcept {
  return __nvvm_generic_isspacep_shared(pointer);
}
bool __refsycl_is_private(const volatile void* pointer) noexcept {
  return __nvvm_generic_isspacep_local(pointer);
}

#define UPDATE(NAME, T, INSTRUCTION, BUILTIN)                                                      \
  T __refsycl_atomic_##NAME(T* object, T operand, memory_order order,                              \
                            memory_scope any_scope) noexcept {                                     \
    const memory_scope scope = known(any_scope);                                                   \
    return ordered(known(order), scope, [&] {                                                      \
      return SCOPED(known(order), BUILTIN, object, operand, __ATOMIC_RELAXED);                     \
    });                                                                                            \
  }
REFSYCL_DEFINE_ATOMICS(UPDATE, int32_t, uint32_t)
REFSYCL_DEFINE_ATOMICS(UPDATE, int64_t, uint64_t)
UPDATE(add, float, , __scoped_atomic_fetch_add)
UPDATE(add, double, , __scoped_atomic_fetch_add)
