#pragma once

#include "core/system/runtime.hpp"

#include <sycl/platform.hpp>

namespace sycl::detail {

/// The runtime's object behind a public one.
auto& core_of(const auto& object) { return *handle_access::core(object); }

inline device to_public(refsycl::core::device& core) {
  return handle_access::refer_to<device>(core);
}

inline platform to_public(refsycl::core::platform& core) {
  return handle_access::refer_to<platform>(core);
}

} // namespace sycl::detail
