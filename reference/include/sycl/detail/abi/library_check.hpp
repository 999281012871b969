#pragma once

// Makes the file that includes it prove, at the link and again at start-up, that it suits
// librefsycl.
// @clause{build-library-settings}

#include <sycl/detail/abi/library_settings.hpp>

namespace sycl::detail {

#ifndef __SYCL_DEVICE_ONLY__
[[gnu::constructor(101)]] static void check_library() noexcept {
  librefsycl_must_be_built_like_this_file({}, {}, abi_version,
                                          reinterpret_cast<const void*>(&check_library));
}
#endif

} // namespace sycl::detail
