#pragma once

#include "core/observer.hpp"
#include "core/system/runtime.hpp"

#include <sycl/platform.hpp>

namespace sycl::detail {

/// Passes on the pointer inside a handle, which is null only if the handle has been moved from.
/// @clause{reference-moved-from}
auto& expect_valid(auto& core) {
  if (core == nullptr) [[unlikely]]
    refsycl::core::the_observer().breach(clause{"reference-moved-from"},
                                         "a handle that has been moved from is used");
  return core;
}

/// The runtime's object behind a public one.
auto& core_of(const auto& object) { return *expect_valid(handle_access::core(object)); }

inline device to_public(refsycl::core::device& core) {
  return handle_access::refer_to<device>(core);
}

inline platform to_public(refsycl::core::platform& core) {
  return handle_access::refer_to<platform>(core);
}

} // namespace sycl::detail
