#pragma once

// The format in which the device compiler stores a kernel in an object file.

#include <sycl/detail/abi/kernel_abi.hpp>

#include <cstddef>
#include <cstdint>

namespace sycl::detail {

/// A kernel's body is passed by value up to this size, and through memory above it. With the
/// local-memory pointer it fits the 1024 bytes of arguments that every device accepts.
inline constexpr std::size_t largest_body_by_value = 1000;

/// What a kernel asks of a device, from its attributes and from the features that its code uses.
struct kernel_traits {
  std::uint64_t required_aspects = 0;      ///< Bit n stands for the aspect whose value is n.
  extent required_work_group_size{};       ///< Zeros if none. Otherwise an unused axis is 1.
  extent work_group_size_hint{};           ///< Likewise.
  std::size_t required_sub_group_size = 0; ///< Zero if none.
  int required_dimensions = 0;             ///< How many sizes `reqd_work_group_size` gave.
  int restricted_arguments = 0;            ///< One if it has `kernel_args_restrict`.
  /// One if its device code has an `assert`. The body is then followed, at `failure_flag_offset`,
  /// by a global pointer to a 32-bit zero, which a work-item whose assertion fails sets to one.
  /// `largest_body_by_value` applies to the two together.
  std::uint64_t can_fail = 0;
};

constexpr std::size_t failure_flag_offset(std::size_t body_size) { return (body_size + 7) / 8 * 8; }

/// The head of a block of bytes, which also holds the parts that it describes.
struct compiled_kernel {
  /// Rises with each change to this format or to the arguments of an entry point.
  static constexpr std::uint64_t current_version = 1;

  /// Counted from the start of the block. An absent part has size zero.
  struct part {
    std::uint64_t offset = 0, size = 0;
  };

  std::uint64_t version = current_version;
  part entry_point; ///< Ends in a null byte.
  part spirv;
  part ptx; ///< Ends in a null byte.
  kernel_traits traits;
};

} // namespace sycl::detail
