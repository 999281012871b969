#pragma once

#include <sycl/detail/abi/compiled_kernel.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace refsycl::backend {

enum class code_format : std::uint8_t {
  host, ///< The kernel's `host_entry`; there is no code to load.
  spirv,
  ptx,
};

using sycl::detail::kernel_traits;
using sycl::detail::largest_body_by_value;

/// One kernel, compiled for one kind of device. Its entry point takes two arguments: the body (or
/// a global pointer to it, past `largest_body_by_value`), then a pointer to local memory.
struct kernel_code {
  code_format format;
  std::span<const std::byte> code; ///< PTX ends in a null byte, which is part of the span.
  const char* entry_point;
  const sycl::detail::kernel_record* record;
  kernel_traits traits{};
};

} // namespace refsycl::backend
