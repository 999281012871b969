#pragma once

#include <sycl/detail/kernel_abi.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

namespace refsycl::backend {

enum class image_format : std::uint8_t {
  host, ///< The kernel's `host_entry`; there is no code to load.
  spirv,
  ptx,
};

/// A kernel's body is passed by value up to this size, and through memory above it. With the
/// local-memory pointer it fits the 1024 bytes of arguments that every device accepts.
inline constexpr std::size_t largest_body_by_value = 1000;

/// One kernel, compiled for one kind of device. Its entry point takes two arguments: the body (or
/// a global pointer to it, past `largest_body_by_value`), then a pointer to local memory.
struct image {
  image_format format;
  std::span<const std::byte> code; ///< PTX ends in a null byte, which is part of the span.
  const char* entry_point;
  const sycl::detail::kernel_record* record;
};

} // namespace refsycl::backend
