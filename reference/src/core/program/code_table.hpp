#pragma once

// Choosing, from a kernel's table of code, the row that a device runs.

#include "backend/interface.hpp"

#include <optional>

namespace refsycl::core {

/// The kernel's code of the highest architecture that the device can run. For the host device there
/// is always some, with no bytes.
std::optional<backend::kernel_code> find_code(const sycl::detail::kernel_record& kernel,
                                              const backend::device& device);

/// Like `find_code`, but throws `errc::kernel_not_supported` with the reason why there is none.
backend::kernel_code require_code(const sycl::detail::kernel_record& kernel,
                                  const backend::device& device);

bool has_format(const sycl::detail::kernel_record& kernel, backend::code_format format);

/// What the kernel asks of any device. Nothing, if no device compiler saw it.
backend::kernel_traits traits_of(const sycl::detail::kernel_record& kernel);

} // namespace refsycl::core
