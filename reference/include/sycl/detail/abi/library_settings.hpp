#pragma once

// Strings and containers pass between a program and librefsycl, so both must lay them out alike.
// The library defines the function below for its own settings alone. With any others the link
// fails, and the linker's message spells them out.

#include <sycl/detail/abi/version.hpp>

namespace sycl::detail {

struct with_libcxx {};
struct with_GLIBCXX_USE_CXX11_ABI_0 {};
struct with_GLIBCXX_USE_CXX11_ABI_1 {};
struct with_GLIBCXX_DEBUG {};
struct with_plain_containers {};

#if defined(_LIBCPP_VERSION)
using string_setting = with_libcxx;
#elif _GLIBCXX_USE_CXX11_ABI
using string_setting = with_GLIBCXX_USE_CXX11_ABI_1;
#else
using string_setting = with_GLIBCXX_USE_CXX11_ABI_0;
#endif

#if defined(_GLIBCXX_DEBUG) && !defined(_LIBCPP_VERSION)
using container_setting = with_GLIBCXX_DEBUG;
#else
using container_setting = with_plain_containers;
#endif

/// Ends the program unless `version` is the library's. `caller` is any address in the file that
/// asks.
void librefsycl_must_be_built_like_this_file(string_setting, container_setting,
                                             std::uint64_t version, const void* caller) noexcept;

} // namespace sycl::detail
