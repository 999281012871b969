#pragma once

#include <cstdint>

namespace sycl::detail {

/// The id of a 32-bit specialisation constant that a kernel's SPIR-V may have. It is zero, and
/// whoever hands the kernel to PoCL sets it to one, which turns on remedies for PoCL's faults.
inline constexpr std::uint32_t pocl_remedies_id = 0x506f434c;

/// Likewise, for a kernel that PoCL can run only in sub-groups of one work-item. Whoever sets it
/// makes the kernel require that size.
inline constexpr std::uint32_t pocl_single_lanes_id = pocl_remedies_id + 1;

/// Likewise, for such a kernel that requires a larger size. Its sub-groups then take turns.
inline constexpr std::uint32_t pocl_turns_id = pocl_remedies_id + 2;

} // namespace sycl::detail
