#pragma once

#include "api/core_of.hpp"
#include "core/system/interop.hpp"

#include <sycl/context.hpp>

namespace sycl::detail {

/// The driver that adopts objects for a context. Throws `errc::backend_mismatch`.
refsycl::backend::interop_context& adopter(backend api, const context& owner);

} // namespace sycl::detail
