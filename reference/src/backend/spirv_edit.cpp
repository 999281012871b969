#include "spirv_edit.hpp"

#include <sycl/detail/abi/pocl_remedies.hpp>

#include <algorithm>
#include <cstring>
#include <numeric>

namespace refsycl::backend {
namespace {

using word = std::uint32_t;

// Numbers of the SPIR-V specification.
constexpr word op_entry_point = 15, op_execution_mode = 16, op_capability = 17,
               op_spec_constant = 50, op_decorate = 71;
constexpr word subgroup_size = 35, subgroup_dispatch = 58, spec_id = 1;

std::vector<word> to_words(std::span<const std::byte> spirv) {
  std::vector<word> words(spirv.size() / sizeof(word));
  std::memcpy(words.data(), spirv.data(), words.size() * sizeof(word));
  return words;
}

std::vector<std::byte> to_bytes(const std::vector<word>& words) {
  const auto bytes = std::as_bytes(std::span{words});
  return {bytes.begin(), bytes.end()};
}

} // namespace

std::uint32_t dividing_sub_group_size(std::size_t work_group_size) {
  return static_cast<std::uint32_t>(std::gcd(work_group_size, std::size_t{32}));
}

std::vector<std::byte> require_sub_group_size(std::span<const std::byte> spirv,
                                              std::uint32_t size) {
  std::vector<word> words = to_words(spirv), modes;
  auto after_entry_points = words.begin();
  for (auto next = words.begin() + header_words; next < words.end(); next += *next >> 16)
    if ((*next & 0xffff) == op_entry_point) {
      modes.insert(modes.end(), {4 << 16 | op_execution_mode, next[2], subgroup_size, size});
      after_entry_points = next + (*next >> 16);
    }
  words.insert(after_entry_points, modes.begin(), modes.end());
  words.insert(words.begin() + header_words, {2 << 16 | op_capability, subgroup_dispatch});
  return to_bytes(words);
}

std::vector<std::byte> with_pocl_remedies(std::span<const std::byte> spirv) {
  std::vector<word> words = to_words(spirv);
  word* lane_count = nullptr;
  std::vector<word> turned_on;
  // Execution modes come before decorations, and those before constants.
  for (auto next = words.begin() + header_words; next < words.end(); next += *next >> 16) {
    if (*next == (4 << 16 | op_execution_mode) && next[2] == subgroup_size) lane_count = &next[3];
    if (*next == (4 << 16 | op_decorate) && next[2] == spec_id) {
      const word id = next[3];
      const bool single = id == sycl::detail::pocl_single_lanes_id && lane_count;
      if (single || id == sycl::detail::pocl_remedies_id || id == sycl::detail::pocl_turns_id)
        turned_on.push_back(next[1]);
      if (single) *lane_count = 1;
    }
    if (*next == (4 << 16 | op_spec_constant) && std::ranges::count(turned_on, next[2]) != 0)
      next[3] = 1;
  }
  return to_bytes(words);
}

} // namespace refsycl::backend
