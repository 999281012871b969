#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace refsycl::backend {

/// The words of a module that come before its first instruction.
inline constexpr int header_words = 5;

/// The sub-group size to require for work-groups of this many work-items: 32, or else the largest
/// power of two that leaves no sub-group short.
std::uint32_t dividing_sub_group_size(std::size_t work_group_size);

/// A copy of a valid module, whose kernels require no sub-group size, in which each requires
/// `size`.
std::vector<std::byte> require_sub_group_size(std::span<const std::byte> spirv, std::uint32_t size);

/// A copy of a valid module, with the remedies of pocl_remedies.hpp turned on if it has any.
std::vector<std::byte> with_pocl_remedies(std::span<const std::byte> spirv);

} // namespace refsycl::backend
