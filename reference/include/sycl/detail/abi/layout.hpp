#pragma once

// The layouts and signatures for which `abi_version` stands. If a change to this folder fails one
// of these, correct it, and raise the version unless it has risen since the last release. If a
// program fails one, it is compiled with an option that changes layouts, such as -fpack-struct or
// -m32.

#include <sycl/detail/abi/compiled_kernel.hpp>
#include <sycl/detail/abi/compiler_names.hpp>
#include <sycl/detail/abi/cpu_kernel.hpp>
#include <sycl/detail/abi/device_intrinsics.hpp>
#include <sycl/detail/abi/device_variables.hpp>
#include <sycl/detail/abi/host_work.hpp>
#include <sycl/detail/abi/kernel_attributes.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl::detail {

static_assert(sizeof(void*) == 8 && alignof(kernel_record) == 8,
              "RefSYCL needs 64-bit pointers and the usual layout of structures");

static_assert(sizeof(name_record) == 16 && offsetof(name_record, type) == 8);

static_assert(sizeof(kernel_record) == 56 && offsetof(kernel_record, version) == 0 &&
              offsetof(kernel_record, compiled) ==
                  sizeof(void*) * compiler_names::compiled_position &&
              offsetof(kernel_record, name) == 16 && offsetof(kernel_record, key) == 24 &&
              offsetof(kernel_record, form) == 32 && offsetof(kernel_record, host_entry) == 40);

static_assert(sizeof(kernel_traits) == 80 &&
              offsetof(kernel_traits, required_work_group_size) == 8 &&
              offsetof(kernel_traits, work_group_size_hint) == 32 &&
              offsetof(kernel_traits, required_sub_group_size) == 56 &&
              offsetof(kernel_traits, required_dimensions) == 64 &&
              offsetof(kernel_traits, can_fail) == 72 && offsetof(kernel_traits, prints) == 76);

static_assert(sizeof(code_row) == 32 && offsetof(code_row, features) == 8 &&
              offsetof(code_row, code) == 16 && offsetof(code_target, architecture) == 4);

static_assert(sizeof(compiled_kernel) == 56 + sizeof(kernel_traits) &&
              offsetof(compiled_kernel, version) == 0 && offsetof(compiled_kernel, size) == 8 &&
              offsetof(compiled_kernel, row_count) == 16 &&
              offsetof(compiled_kernel, entry_point) == 24);

// Padding would make two builds of one source differ.
static_assert(sizeof(named_variable) == 32 && offsetof(named_variable, variable) == 8 &&
              offsetof(device_variable, size) == 8);
static_assert(std::has_unique_object_representations_v<compiled_kernel> &&
              std::has_unique_object_representations_v<code_row> &&
              std::has_unique_object_representations_v<cpu_kernel>);

static_assert(sizeof(cpu_work) == 144 && sizeof(cpu_entry) == 48 && sizeof(cpu_kernel) == 200);

static_assert(sizeof(host_work) == 136 && offsetof(host_work, last) == 8 &&
              offsetof(host_work, group) == 16 && offsetof(host_work, group_size) == 40 &&
              offsetof(host_work, opens_group) == 48 && offsetof(host_work, rest) == 52 &&
              offsetof(host_work, current) == 56 && offsetof(host_work, space) == 64);

static_assert(sizeof(attribute::value) ==
              compiler_names::attribute_members * sizeof(std::uint64_t));

#ifdef __SYCL_DEVICE_ONLY__

// The calls with C linkage, whose symbols say nothing of their types.

template <class Signature, class... Functions>
constexpr bool have_signature(Functions*... /*functions*/) {
  return (std::is_convertible_v<Functions*, Signature*> && ...);
}

static_assert(have_signature<std::size_t(int)>(__refsycl_global_id, __refsycl_global_size,
                                               __refsycl_local_id, __refsycl_local_size,
                                               __refsycl_group_id, __refsycl_group_count));
static_assert(have_signature<std::uint32_t()>(__refsycl_sub_group_id, __refsycl_sub_group_count,
                                              __refsycl_sub_group_local_id,
                                              __refsycl_sub_group_size,
                                              __refsycl_sub_group_max_size));
static_assert(have_signature<void(memory_scope)>(__refsycl_work_group_barrier,
                                                 __refsycl_sub_group_barrier));
static_assert(have_signature<void(memory_order, memory_scope)>(__refsycl_fence));
static_assert(have_signature<std::uint32_t(std::uint32_t, std::uint32_t)>(__refsycl_shuffle_32));
static_assert(have_signature<std::uint64_t(std::uint64_t, std::uint32_t)>(__refsycl_shuffle_64));
static_assert(have_signature<std::uint64_t(std::uint32_t)>(__refsycl_ballot));
static_assert(have_signature<std::byte*()>(__refsycl_local_memory, __refsycl_private_block));
static_assert(have_signature<std::size_t(std::size_t, std::size_t)>(__refsycl_reserve_private));
static_assert(have_signature<void*(std::size_t, std::size_t)>(__refsycl_static_local_memory));
static_assert(have_signature<void*(std::size_t)>(__refsycl_scratch_local_memory));
static_assert(have_signature<void*()>(__refsycl_work_item_state));
static_assert(have_signature<bool(const volatile void*)>(__refsycl_is_global, __refsycl_is_local,
                                                         __refsycl_is_private));
static_assert(have_signature<void(aspect)>(__refsycl_uses_aspect));

#endif

} // namespace sycl::detail
