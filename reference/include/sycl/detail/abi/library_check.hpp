#pragma once

// Makes the file that includes it prove, at the link and again at start-up, that it suits
// librefsycl.

#include <sycl/detail/abi/library_settings.hpp>

namespace sycl::detail {

#ifndef __SYCL_DEVICE_ONLY__
// With the usual settings the reference is weak, so that a program which uses only what is inline,
// such as `vec`, links without the library.
#if _GLIBCXX_USE_CXX11_ABI && !defined(_GLIBCXX_DEBUG)
[[gnu::weak]] void librefsycl_must_be_built_like_this_file(string_setting, container_setting,
                                                           std::uint64_t, const void*) noexcept;
#endif

// @clause{build-library-settings}
[[gnu::constructor(101)]] static void check_library() noexcept {
  if (auto* const volatile check = &librefsycl_must_be_built_like_this_file)
    check({}, {}, abi_version, reinterpret_cast<const void*>(&check_library));
}
#endif

} // namespace sycl::detail
