#pragma once

// What the driver and the plugin agree on: the sections in which object files carry device code.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace refsycl::compiler {

/// Holds `compiled_kernel` blocks, one after another.
inline constexpr const char* kernels_section = "refsycl_kernels";
/// Holds units, one after another.
inline constexpr const char* units_section = "refsycl_units";

/// Each block in either section is padded to a multiple of this.
inline constexpr std::size_t block_alignment = 8;

constexpr std::size_t padded(std::size_t size) {
  return (size + block_alignment - 1) / block_alignment * block_alignment;
}

/// The formats to which kernels are compiled.
struct targets {
  std::uint32_t spirv = 0;            ///< 1 to make SPIR-V.
  std::uint32_t ptx_architecture = 0; ///< 70 for sm_70. Zero to make no PTX.
};

/// The LLVM bitcode that a source file leaves for the link: its `SYCL_EXTERNAL` functions, and the
/// kernels that call such functions of other files.
struct unit {
  struct header {
    static constexpr std::uint32_t current_version = 1;
    std::uint32_t version = current_version;
    std::uint32_t waiting_kernels = 0;
    compiler::targets targets;
    std::uint64_t size = 0; ///< Of the bitcode, which follows.
  } head;
  std::string_view bitcode;
};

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

inline std::string write_unit(unit part) {
  part.head.size = part.bitcode.size();
  std::string block = bytes_of(part.head).append(part.bitcode);
  block.resize(padded(block.size()));
  return block;
}

inline std::vector<unit> read_units(std::string_view section) {
  std::vector<unit> units;
  for (std::size_t at = 0; at < section.size();) {
    const auto head = read_object<unit::header>(section, at);
    if (head.version != unit::header::current_version)
      throw std::runtime_error{"an object file comes from another release of RefSYCL: rebuild it"};
    units.push_back({head, section.substr(at + sizeof(head), head.size)});
    at += padded(sizeof(head) + units.back().bitcode.size());
  }
  return units;
}

} // namespace refsycl::compiler
