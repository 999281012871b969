#pragma once

// Copies and fills of elements that need not be contiguous.

#include "core/plan/command_group.hpp"

namespace refsycl::core {

inline std::size_t bytes_in(const sycl::detail::box& part) {
  return part.count[0] * part.count[1] * part.count[2] * part.element_size;
}

/// Bytes in linear order, as rows that are as long as can be.
struct region {
  /// A box within the array at `memory`.
  region(std::byte* memory, const sycl::detail::box& part);
  /// Contiguous memory of any kind.
  region(const void* memory, std::size_t bytes);

  std::size_t bytes() const { return row_bytes * rows * planes; }
  /// The address of the byte at this place in the order.
  std::byte* at(std::size_t byte) const;

  std::byte* first;
  std::size_t row_bytes, rows = 1, planes = 1; ///< `rows` is for each plane.
  backend::strided_copy::pitches pitch{};
  bool is_buffer = false; ///< Whether it is known to be an allocation of the command's device.
};

/// Appends a copy of all of `from` to the first bytes of `to`.
void add_copy(command_group& group, const region& to, const region& from);

/// Appends a fill with a pattern whose size divides that of a row.
void add_fill(command_group& group, const region& to, const void* pattern,
              std::size_t pattern_size);

} // namespace refsycl::core
