#pragma once

#include <sycl/sycl.hpp>

using sycl::ext::oneapi::experimental::device_global;

SYCL_EXTERNAL extern device_global<int> common_count;

/// Adds one to `common_count` and ten to the other file's `own_count`, which it returns.
SYCL_EXTERNAL int count_in_other_file();
/// Copies that variable to the host.
int read_other_count(sycl::queue& queue);
