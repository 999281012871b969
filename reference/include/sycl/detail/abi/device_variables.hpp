#pragma once

// How a kernel finds its device's instance of a `device_global`. Its `compiled_kernel` lists the
// names of those that it uses, and a launch appends their addresses to the body. The device
// compiler has each source file tell the runtime which object has which name.

#include <cstddef>
#include <cstdint>

namespace sycl::detail {

/// A `device_global`, as the host has it.
struct device_variable {
  const void* object;
  std::uint64_t size, alignment;
};

struct named_variable {
  const char* name; ///< Its symbol, and for one with internal linkage a mark of its file.
  device_variable variable;
};

/// Where the addresses begin in a kernel's first argument.
constexpr std::size_t variable_addresses_offset(std::size_t body_size) {
  return (body_size + 7) / 8 * 8;
}

/// Called when an executable or a library is loaded, and when it is unloaded. The tables end in a
/// null name.
/// @{
void register_variables(const named_variable* table) noexcept;
void forget_variables(const named_variable* table) noexcept;
/// @}

} // namespace sycl::detail
