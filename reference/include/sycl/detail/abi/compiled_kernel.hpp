#pragma once

// The format in which the device compiler stores a kernel in an object file.

#include <sycl/detail/abi/kernel_abi.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace sycl::detail {

/// A kernel's body is passed by value up to this size, and through memory above it. With the
/// local-memory pointer it fits the 1024 bytes of arguments that every device accepts.
/// @clause{address-space-argument-private}
inline constexpr std::size_t largest_body_by_value = 1000;

/// What a kernel asks of a device, from its attributes and from the features that its code uses.
struct kernel_traits {
  /// Bit n stands for the aspect whose value is n. If the kernel itself has `device_has`, then bit
  /// `has_aspect_list` is set, and those that it lists are repeated from bit `aspect_list` on.
  std::uint64_t required_aspects = 0;
  static constexpr int aspect_list = 32, has_aspect_list = 63;

  extent required_work_group_size{};       ///< Zeros if none. Otherwise an unused axis is 1.
  extent work_group_size_hint{};           ///< Likewise.
  std::size_t required_sub_group_size = 0; ///< Zero if none.
  int required_dimensions = 0;             ///< How many sizes `reqd_work_group_size` gave.
  int restricted_arguments = 0;            ///< One if it has `kernel_args_restrict`.
  /// One if its device code has an `assert`. The body is then followed, at `failure_flag_offset`,
  /// by a global pointer to a 32-bit zero, which a work-item whose assertion fails sets to one.
  /// `largest_body_by_value` applies to the two together.
  std::uint32_t can_fail = 0;
  std::uint32_t prints = 0; ///< One if its device code calls `printf`.
};

constexpr std::size_t failure_flag_offset(std::size_t body_size) { return (body_size + 7) / 8 * 8; }

/// What kind of code a kernel is, and with that how its entry point is called.
enum class code_format : std::uint32_t {
  host, ///< The record's `host_entry`. It has no row.
  /// The entry point takes the body, or a global pointer to it past `largest_body_by_value`, then a
  /// pointer to local memory. The architecture is the version of SPIR-V: 12 for 1.2.
  spirv,
  /// With the arguments of `spirv`, which cuda_form.hpp changes for CUDA. It ends in a null byte.
  /// The architecture is the compute capability: 70 for sm_70.
  ptx,
  /// What ptxas made of the `cuda_form` of a row of `ptx`, beside which it stands. Unlike other
  /// code, it runs only on GPUs of its own major version.
  cubin,
  /// A `cpu_kernel`, which leads to machine code of the program. See cpu_kernel.hpp.
  native_cpu,
};

/// Code for one architecture also runs on the higher ones of its format.
struct code_target {
  code_format format = code_format::host;
  std::uint32_t architecture = 0;

  friend bool operator==(const code_target&, const code_target&) = default;
};

/// What a driver may lack, though SYCL has no aspect for it.
enum class code_feature : std::uint8_t {
  generic_pointers,
  work_group_collectives,
  sub_groups,
  sub_group_shuffles,
  required_sub_group_size,
};

/// Bit n stands for the `code_feature` whose value is n.
using code_features = std::uint64_t;

constexpr code_features bit_of(code_feature feature) {
  return code_features{1} << static_cast<int>(feature);
}

/// Some bytes of a `compiled_kernel`'s block, counted from its start.
struct block_part {
  std::uint64_t offset = 0, size = 0;
};

/// One form of a kernel's code.
struct code_row {
  code_target target;
  code_features features = 0; ///< Those that it needs.
  block_part code;
};

/// The head of a block of bytes. The rows follow it, and then the parts.
struct compiled_kernel {
  std::uint64_t version = abi_version;
  std::uint64_t size = 0; ///< Of the whole block.
  std::uint64_t row_count = 0;
  block_part entry_point; ///< Ends in a null byte.
  kernel_traits traits;
  block_part variables; ///< The names of device_variables.hpp, each of which ends in a null byte.

  std::span<const code_row> rows() const {
    return {reinterpret_cast<const code_row*>(this + 1), row_count};
  }

  std::span<const std::byte> bytes_of(block_part part) const {
    return {reinterpret_cast<const std::byte*>(this) + part.offset, part.size};
  }
};

} // namespace sycl::detail
