#pragma once

// The kernels of the program, and their device images.

#include "backend/interface.hpp"

#include <optional>
#include <vector>

namespace refsycl::core {

/// The kernels of every executable and library that is loaded now, each once, oldest first.
std::vector<const sycl::detail::kernel_record*> registered_kernels();

/// The kernel in a format that the device accepts, if it was compiled to one. For the host device
/// there is always an image, which has no code.
std::optional<backend::kernel_code> find_code(const sycl::detail::kernel_record& kernel,
                                              const backend::device& device);

/// What the kernel asks of any device. Nothing, if no device compiler saw it.
backend::kernel_traits traits_of(const sycl::detail::kernel_record& kernel);

} // namespace refsycl::core
