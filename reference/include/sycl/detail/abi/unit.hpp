#pragma once

// What the driver and the plugin agree on: the sections in which object files carry device code.

#include <sycl/detail/abi/compiled_kernel.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace refsycl::compiler {

using sycl::detail::code_format;
using sycl::detail::code_target;

/// Holds `compiled_kernel` blocks, one after another.
inline constexpr const char* kernels_section = "refsycl_kernels";
/// Holds units, one after another.
inline constexpr const char* units_section = "refsycl_units";
/// Holds null-terminated entries, with any number of null bytes between them. A file has one for
/// each kernel that it defines, which is a digest of its name. It has one for each other name that
/// it gives to `get_kernel_id`: the digest, a space, and the name as the compiler spells it.
inline constexpr const char* names_section = "refsycl_names";

/// Each block in either section is padded to a multiple of this.
inline constexpr std::size_t block_alignment = 8;

constexpr std::size_t padded(std::size_t size) {
  return (size + block_alignment - 1) / block_alignment * block_alignment;
}

/// What kernels are compiled to, each once. SPIR-V's architecture is left to each kernel.
using targets = std::vector<code_target>;

inline void add_target(targets& all, code_target wanted) {
  if (std::ranges::count(all, wanted) == 0) all.push_back(wanted);
}

template <class T>
std::string bytes_of(const T& object) {
  return {reinterpret_cast<const char*>(&object), sizeof(T)};
}

template <class T>
T read_object(std::string_view bytes, std::size_t offset = 0) {
  if (offset > bytes.size() || bytes.size() - offset < sizeof(T))
    throw std::runtime_error{"the file is cut short"};
  T object;
  std::memcpy(&object, bytes.data() + offset, sizeof(T));
  return object;
}

/// Splits a section into its blocks, each of which begins with the version and its own size.
inline std::vector<std::string_view> split_section(std::string_view section) {
  std::vector<std::string_view> blocks;
  for (; !section.empty(); section.remove_prefix(blocks.back().size())) {
    if (read_object<std::uint64_t>(section) != sycl::detail::abi_version)
      throw std::runtime_error{"it has device code from another release of RefSYCL: rebuild it"};
    const auto size = read_object<std::uint64_t>(section, sizeof(std::uint64_t));
    if (size == 0 || size > section.size()) throw std::runtime_error{"the file is cut short"};
    blocks.push_back(section.substr(0, size));
  }
  return blocks;
}

/// Pads `bytes` and appends them.
inline sycl::detail::block_part append_part(std::string& block, std::string_view bytes) {
  const sycl::detail::block_part part{block.size(), bytes.size()};
  block += bytes;
  block.resize(padded(block.size()));
  return part;
}

inline std::string_view read_part(std::string_view block, sycl::detail::block_part part) {
  if (part.offset > block.size() || part.size > block.size() - part.offset)
    throw std::runtime_error{"the file is cut short"};
  return block.substr(part.offset, part.size);
}

/// A row of a kernel's table, with its bytes.
struct code_image {
  code_target target;
  sycl::detail::code_features features = 0;
  std::string bytes;
};

/// A `compiled_kernel` block.
inline std::string write_kernel(const std::string& entry_point,
                                const sycl::detail::kernel_traits& traits,
                                const std::vector<code_image>& images,
                                const std::vector<std::string>& variables = {}) {
  sycl::detail::compiled_kernel head{
      .row_count = images.size(), .entry_point{}, .traits = traits, .variables{}};
  std::string block(sizeof(head) + images.size() * sizeof(sycl::detail::code_row), '\0'), rows;
  head.entry_point = append_part(block, entry_point + '\0');
  for (const code_image& each : images)
    rows += bytes_of(
        sycl::detail::code_row{each.target, each.features, append_part(block, each.bytes)});
  std::string names;
  for (const std::string& each : variables) names += each + '\0';
  head.variables = append_part(block, names);
  head.size = block.size();
  return block.replace(0, sizeof(head) + rows.size(), bytes_of(head) + rows);
}

inline std::vector<code_image> read_images(std::string_view block) {
  using sycl::detail::code_row;
  const auto head = read_object<sycl::detail::compiled_kernel>(block);
  std::vector<code_image> images;
  for (std::uint64_t i = 0; i < head.row_count; ++i) {
    const auto row = read_object<code_row>(block, sizeof(head) + i * sizeof(code_row));
    images.push_back({row.target, row.features, std::string{read_part(block, row.code)}});
  }
  return images;
}

/// The LLVM bitcode that a source file leaves for the link: its `SYCL_EXTERNAL` functions, and the
/// kernels that call such functions of other files.
struct unit {
  std::uint64_t waiting_kernels = 0;
  targets formats; ///< Of the waiting kernels.
  std::string_view bitcode;
};

struct unit_head {
  std::uint64_t version = sycl::detail::abi_version;
  std::uint64_t size = 0; ///< Of the whole block.
  std::uint64_t waiting_kernels = 0;
  sycl::detail::block_part formats, bitcode;
};

static_assert(sizeof(unit_head) == 56 && offsetof(unit_head, version) == 0 &&
              offsetof(unit_head, size) == 8 && offsetof(unit_head, formats) == 24);

inline std::string write_unit(const unit& part) {
  std::string block(sizeof(unit_head), '\0'), formats;
  for (const code_target& each : part.formats) formats += bytes_of(each);
  unit_head head;
  head.waiting_kernels = part.waiting_kernels;
  head.formats = append_part(block, formats);
  head.bitcode = append_part(block, part.bitcode);
  head.size = block.size();
  return block.replace(0, sizeof(head), bytes_of(head));
}

inline std::vector<unit> read_units(std::string_view section) {
  std::vector<unit> units;
  for (const std::string_view block : split_section(section)) {
    const auto head = read_object<unit_head>(block);
    units.push_back({head.waiting_kernels, {}, read_part(block, head.bitcode)});
    const std::string_view formats = read_part(block, head.formats);
    for (std::size_t at = 0; at < formats.size(); at += sizeof(code_target))
      units.back().formats.push_back(read_object<code_target>(formats, at));
  }
  return units;
}

} // namespace refsycl::compiler
