#pragma once

// What the headers tell the checking mode. Unless a program is compiled with --check, the two
// macros expand to nothing, and their arguments are not evaluated.

#include <sycl/access.hpp>
#include <sycl/detail/runtime/clause.hpp>
#include <sycl/memory_model.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <new>
#include <type_traits>

#if defined(__REFSYCL_CHECK__) && !defined(__SYCL_DEVICE_ONLY__)
/// Calls one of the functions below.
#define REFSYCL_CHECK(...) ::sycl::detail::check::__VA_ARGS__
/// Reports a breach of `rule`, which is written `clause{...}`, unless `condition` holds.
#define REFSYCL_EXPECT(condition, rule, summary)                                                   \
  ((condition) ? void() : ::sycl::detail::check::breach(::sycl::detail::rule, summary))
#else
#define REFSYCL_CHECK(...) void()
#define REFSYCL_EXPECT(condition, rule, summary) void()
#endif

namespace sycl::detail::check {

[[gnu::cold]] void breach(clause rule, const char* summary);

/// Whether the caller is a work-item of any kernel.
bool in_kernel() noexcept;

/// Whether the caller is a work-item of an ND-range kernel with that many dimensions, or any for 0.
bool in_work_group(int dimensions) noexcept;

/// These bytes are a `device_global`, which kernels may use though it is static.
void device_variable(const void* object, std::size_t bytes);

/// Whether the caller is a host task.
bool in_host_task() noexcept;

/// False only in a kernel, for a pointer into another address space.
bool may_lie_in(const volatile void* pointer, access::address_space space) noexcept;

/// Whether the caller is a kernel or may be acting for a host task.
bool in_command() noexcept;

/// False only in a kernel, for a pointer to memory that the calling work-item cannot read.
bool may_access(const volatile void* pointer) noexcept;

/// Whether an accessor to this storage of an image is in force where the caller runs.
bool may_use_image(const void* storage) noexcept;

/// Whether a pointer is into the calling work-item's private memory.
bool is_private(const volatile void* pointer) noexcept;

/// The next buffer that the calling thread constructs holds the pixels of an image.
void image_follows() noexcept;

/// Gives the memory to which a buffer, known by its core, is now to write back. Null if there is
/// none, or its place is not known.
void final_range(const void* buffer, const void* first, std::size_t bytes);

/// The same for a destination of `set_final_data`, which is to take `count` elements.
template <class Destination>
void final_destination(const void* buffer, const Destination& destination, std::size_t count) {
  if constexpr (std::contiguous_iterator<Destination>)
    final_range(buffer,
                const_cast<const std::iter_value_t<Destination>*>(std::to_address(destination)),
                count * sizeof(std::iter_value_t<Destination>));
  else
    final_range(buffer, nullptr, 0);
}

/// Gives the scope of the atomic operation or fence that comes next.
void atomic_scope(memory_scope scope) noexcept;

/// Reports unless a copy has the bytes of its original.
void compare_copy(const void* original, const void* copy, std::size_t bytes);

/// Tries out the copy constructor of a kernel's function object, which is to act as a copy of its
/// bytes. The copy starts out as those bytes, so that padding makes no difference.
template <class Function>
void copies_as_bytes(const Function& function) {
  if constexpr (!std::is_trivially_copyable_v<Function>) {
    alignas(Function) std::byte room[sizeof(Function)];
    __builtin_memcpy(room, static_cast<const void*>(&function), sizeof(Function));
    asm volatile("" : : "r"(room) : "memory"); // Or g++ drops the stores before a constructor.
    const Function* const copy = ::new (static_cast<void*>(room)) Function(function);
    compare_copy(&function, copy, sizeof(Function));
    copy->~Function();
  }
}

void uniform_bits(std::uint64_t bits) noexcept;

/// Notes arguments of the next group function on which all must agree. Only scalars are compared,
/// since a class may have padding.
template <class... Values>
void uniform(const Values&... values) noexcept {
  const auto note = []<class T>(const T& value) {
    if constexpr (requires { value.get_raw(); })
      uniform(value.get_raw());
    else if constexpr (std::is_pointer_v<T>)
      uniform_bits(reinterpret_cast<std::uintptr_t>(value));
    else if constexpr (std::is_floating_point_v<T>)
      uniform_bits(std::bit_cast<std::uint64_t>(static_cast<double>(value)));
    else if constexpr (std::is_integral_v<T>)
      uniform_bits(static_cast<std::uint64_t>(value));
  };
  (note(values), ...);
}

// Where one call of a kernel's body stands for several work-items, these mark where each begins.

/// A point of a reduction's range.
void next_point(std::size_t linear_id) noexcept;
/// A work-group of a hierarchical kernel, whose launch gave a work-group size or gave none.
void hierarchical_group(bool is_sized) noexcept;
/// The start or the end of `parallel_for_work_item`.
void hierarchical_barrier() noexcept;
void next_logical_item() noexcept;

/// Whether the caller is in an iteration of `parallel_for_work_item`.
bool in_work_item_loop() noexcept;
/// Whether the caller is in a hierarchical kernel whose launch gave no work-group size.
bool in_sizeless_launch() noexcept;

/// Nothing may reach a reduction's variable from now until `reductions_end`.
void reduces_into(const void* variable, std::size_t bytes) noexcept;
void reductions_end() noexcept;

} // namespace sycl::detail::check
