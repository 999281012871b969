#pragma once

// A second translation unit, which has a specialization constant `count` in its unnamed namespace.

#include <sycl/sycl.hpp>

namespace support {

void set_own_count(sycl::handler& group, int value);

/// Invokes a kernel that stores the value of that constant.
void read_own_count(sycl::handler& group, int* out);

} // namespace support
