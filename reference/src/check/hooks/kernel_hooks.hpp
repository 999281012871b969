#pragma once

#include <cstddef>

namespace refsycl::check {

/// Reports the running kernel's access at an address that is no multiple of `alignment`.
[[gnu::cold]] void report_misaligned(const void* address, std::size_t alignment,
                                     const void* return_address);

} // namespace refsycl::check
