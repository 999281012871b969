#pragma once

#include <sycl/detail/memory/buffer_core.hpp>

namespace sycl::detail {

/// Whether the box stays within its array. Written so that no sum can overflow.
inline bool is_inside(const box& part) {
  // @clause{range-sum-does-not-wrap} @clause{accessor-zero-size}
  // @clause{accessor-range-bounds} @clause{sub-buffer-bounds}
  for (std::size_t d = 0; d < part.whole.size(); ++d)
    if (part.count[d] > part.whole[d] || part.offset[d] > part.whole[d] - part.count[d])
      return false;
  return true;
}

/// Whether the box's elements are adjacent in memory: after the first dimension in which it has
/// more than one, it spans the array.
/// @clause{sub-buffer-contiguous}
inline bool is_contiguous(const box& part) {
  if (part.count[0] * part.count[1] * part.count[2] == 0) return true;
  bool must_span = false;
  for (std::size_t d = 0; d < part.whole.size(); ++d) {
    if (must_span && part.count[d] != part.whole[d]) return false;
    must_span = must_span || part.count[d] > 1;
  }
  return true;
}

} // namespace sycl::detail
