#pragma once

// PoCL keeps the private variables of a whole work-group on the stack of one thread. It neither
// reports their size nor checks that they fit.

#include <cstddef>
#include <span>

namespace refsycl::backend {

struct pocl_stack_use {
  std::size_t work_item_bytes = 0;
  std::size_t stack_bytes = 0;
  std::size_t largest_group = 0; ///< Zero if not even one work-item fits.
};

/// For a valid module with one kernel.
pocl_stack_use stack_use_on_pocl(std::span<const std::byte> spirv);

} // namespace refsycl::backend
