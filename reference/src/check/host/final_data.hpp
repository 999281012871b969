#pragma once

// The memory that `set_final_data` is given. It matters only if the write-back takes place, so a
// fault is kept until then. All functions need the checker's lock.

#include "check/memory/address_range.hpp"

#include "core/memory/buffer.hpp"

namespace refsycl::check {

/// An empty range stands for a destination that is not known to be contiguous, or for none.
void set_final_range(const core::buffer& subject, address_range destination);

void check_write_back(const core::buffer& subject);

} // namespace refsycl::check
