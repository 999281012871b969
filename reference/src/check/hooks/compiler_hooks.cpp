// What code compiled with -fsanitize=thread calls. ThreadSanitizer's own library is not linked.

#include "check/device/kernel_run.hpp"
#include "check/hooks/kernel_hooks.hpp"
#include "check/host/watch.hpp"
#include "check/memory/atomics.hpp"

#include <cstring>

namespace refsycl::check {
namespace {

using value_use = access::value_use;

/// Returns whether a read met a byte with no value.
[[gnu::always_inline]] inline bool on_access(const void* address, std::size_t bytes, bool writes,
                                             const void* return_address,
                                             value_use value = value_use::needed) {
  allocation* const memory = arena::find(address);
  const kernel_run* const kernel = this_thread.kernel;
  if (memory == nullptr && kernel == nullptr) {
    ordinary_access(address, bytes, writes, return_address);
    return false;
  }
  if (memory == nullptr && kernel->may_reach(address, writes)) return false;
  const auto made = [&] {
    return access{address, bytes, writes, this_thread.calls().at(return_address), value};
  };
  if (kernel == nullptr) {
    const std::scoped_lock lock{checker_lock};
    return host_access(*memory, made());
  }
  if (memory != nullptr) return kernel_access(*memory, made());
  report_untracked(made());
  return false;
}

/// The compiler has other hooks for an access that need not be aligned to its size, or to 8 bytes.
/// @clause{device-misaligned-access}
[[gnu::always_inline]] inline void on_aligned_access(const void* address, std::size_t bytes,
                                                     bool writes, const void* return_address) {
  const std::size_t alignment = bytes < 8 ? bytes : 8;
  if (reinterpret_cast<std::uintptr_t>(address) % alignment != 0 && this_thread.kernel != nullptr)
    report_misaligned(address, alignment, return_address);
  // @clause{usm-out-of-bounds}
  on_access(address, bytes, writes, return_address);
}

/// A copy between tracked memory takes the lack of a value along. A kernel that copies into a
/// variable of its own is using the value, unless it copies a mere piece of an object.
void* on_copy(void* to, const void* from, std::size_t bytes, const void* return_address,
              bool is_whole = true) {
  if (bytes == 0) return to;
  const allocation* const target = arena::find(to);
  const bool is_used = is_whole && this_thread.kernel != nullptr && target == nullptr;
  const bool lacks =
      on_access(from, bytes, false, return_address, is_used ? value_use::needed : value_use::moved);
  on_access(to, bytes, true, return_address, lacks ? value_use::tainted : value_use::moved);
  return std::memmove(to, from, bytes);
}

void* on_set(void* to, int value, std::size_t bytes, const void* return_address) {
  if (bytes != 0) on_access(to, bytes, true, return_address);
  return std::memset(to, value, bytes);
}

template <class T, class Operation>
T on_update(volatile T* object, int order, const void* return_address, Operation operation) {
  atomic_operation observed{object, sizeof(T), return_address};
  observed.reads(order);
  observed.writes(order);
  return operation();
}

template <class T>
bool on_compare_exchange(volatile T* object, T* expected, T desired, int success, int failure,
                         const void* return_address) {
  atomic_operation observed{object, sizeof(T), return_address};
  // Tracked memory cannot change meanwhile. For other memory, a release too many does no harm.
  const bool may_succeed =
      arena::find(object) == nullptr || __atomic_load_n(object, __ATOMIC_SEQ_CST) == *expected;
  observed.reads(may_succeed ? success : failure);
  if (may_succeed) observed.writes(success);
  return __atomic_compare_exchange_n(object, expected, desired, false, __ATOMIC_SEQ_CST,
                                     __ATOMIC_SEQ_CST);
}

} // namespace
} // namespace refsycl::check

using namespace refsycl::check;

#define CALLER __builtin_return_address(0)

#define PLAIN_HOOKS(kind, bytes, check)                                                            \
  void __tsan_##kind##read##bytes(const void* address) { check(address, bytes, false, CALLER); }   \
  void __tsan_##kind##write##bytes(void* address) { check(address, bytes, true, CALLER); }
#define ALIGNED_HOOKS(bytes) PLAIN_HOOKS(, bytes, on_aligned_access)
#define UNALIGNED_HOOKS(bytes) PLAIN_HOOKS(unaligned_, bytes, on_access)

#define UPDATE_HOOK(bits, name, builtin)                                                           \
  std::uint##bits##_t __tsan_atomic##bits##_##name(volatile std::uint##bits##_t* object,           \
                                                   std::uint##bits##_t value, int order) {         \
    return on_update(object, order, CALLER,                                                        \
                     [&] { return builtin(object, value, __ATOMIC_SEQ_CST); });                    \
  }

#define ATOMIC_HOOKS(bits, T)                                                                      \
  T __tsan_atomic##bits##_load(const volatile T* object, int order) {                              \
    atomic_operation observed{object, sizeof(T), CALLER};                                          \
    observed.reads(order);                                                                         \
    return __atomic_load_n(object, __ATOMIC_SEQ_CST);                                              \
  }                                                                                                \
  void __tsan_atomic##bits##_store(volatile T* object, T value, int order) {                       \
    atomic_operation observed{object, sizeof(T), CALLER};                                          \
    observed.writes(order);                                                                        \
    __atomic_store_n(object, value, __ATOMIC_SEQ_CST);                                             \
  }                                                                                                \
  int __tsan_atomic##bits##_compare_exchange_strong(volatile T* object, T* expected, T desired,    \
                                                    int success, int failure) {                    \
    return on_compare_exchange(object, expected, desired, success, failure, CALLER);               \
  }                                                                                                \
  int __tsan_atomic##bits##_compare_exchange_weak(volatile T* object, T* expected, T desired,      \
                                                  int success, int failure) {                      \
    return on_compare_exchange(object, expected, desired, success, failure, CALLER);               \
  }                                                                                                \
  T __tsan_atomic##bits##_compare_exchange_val(volatile T* object, T expected, T desired,          \
                                               int success, int failure) {                         \
    on_compare_exchange(object, &expected, desired, success, failure, CALLER);                     \
    return expected;                                                                               \
  }                                                                                                \
  UPDATE_HOOK(bits, exchange, __atomic_exchange_n)                                                 \
  UPDATE_HOOK(bits, fetch_add, __atomic_fetch_add)                                                 \
  UPDATE_HOOK(bits, fetch_sub, __atomic_fetch_sub)                                                 \
  UPDATE_HOOK(bits, fetch_and, __atomic_fetch_and)                                                 \
  UPDATE_HOOK(bits, fetch_or, __atomic_fetch_or)                                                   \
  UPDATE_HOOK(bits, fetch_xor, __atomic_fetch_xor)                                                 \
  UPDATE_HOOK(bits, fetch_nand, __atomic_fetch_nand)

extern "C" {

void __tsan_init() {}

void __tsan_func_entry(const void* return_address) {
  if (!this_thread.counted) count_this_thread();
  this_thread.calls().enter(return_address);
}
void __tsan_func_exit() { this_thread.calls().leave(); }

// clang-format off
ALIGNED_HOOKS(1) ALIGNED_HOOKS(2) ALIGNED_HOOKS(4) ALIGNED_HOOKS(8) ALIGNED_HOOKS(16)
UNALIGNED_HOOKS(2) UNALIGNED_HOOKS(4) UNALIGNED_HOOKS(8) UNALIGNED_HOOKS(16)
ATOMIC_HOOKS(8, std::uint8_t) ATOMIC_HOOKS(16, std::uint16_t)
ATOMIC_HOOKS(32, std::uint32_t) ATOMIC_HOOKS(64, std::uint64_t)

void __tsan_read_range(const void* address, std::size_t bytes) { on_access(address, bytes, false, CALLER); }
// clang-format on
void __tsan_write_range(void* address, std::size_t bytes) {
  on_access(address, bytes, true, CALLER);
}
void __tsan_vptr_read(const void* address) { on_access(address, sizeof(void*), false, CALLER); }
void __tsan_vptr_update(void* address, void* /*table*/) {
  on_access(address, sizeof(void*), true, CALLER);
}

void __tsan_atomic_thread_fence(int order) {
  atomic_fence(order);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
}
void __tsan_atomic_signal_fence(int /*order*/) {}
void __tsan_ignore_thread_begin() {}
void __tsan_ignore_thread_end() {}

void* __tsan_memcpy(void* to, const void* from, std::size_t bytes) {
  return on_copy(to, from, bytes, CALLER);
}
void* __tsan_memmove(void* to, const void* from, std::size_t bytes) {
  return on_copy(to, from, bytes, CALLER);
}
void* __tsan_memset(void* to, int value, std::size_t bytes) {
  return on_set(to, value, bytes, CALLER);
}

// In optimised code, the plugin has a copy of an object call these: see incidental_reads.cpp.

void __refsycl_read_object(const void* address, std::size_t bytes) {
  if (bytes != 0) on_access(address, bytes, false, CALLER);
}
void __refsycl_read_piece(const void* address, std::size_t bytes) {
  on_access(address, bytes, false, CALLER, value_use::moved);
}
void __refsycl_copy_piece(void* to, const void* from, std::size_t bytes) {
  on_copy(to, from, bytes, CALLER, false);
}

// The linker sends the program's own calls of these functions here.

void* __wrap_memcpy(void* to, const void* from, std::size_t bytes) {
  return on_copy(to, from, bytes, CALLER);
}
void* __wrap_memmove(void* to, const void* from, std::size_t bytes) {
  return on_copy(to, from, bytes, CALLER);
}
void* __wrap_memset(void* to, int value, std::size_t bytes) {
  return on_set(to, value, bytes, CALLER);
}

} // extern "C"
