#include "core/program/abi_check.hpp"

#include <sycl/detail/abi/library_settings.hpp>

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>

// @clause{build-other-release}
void refsycl::core::require_version(std::uint64_t version, const void* address) noexcept {
  if (version == sycl::detail::abi_version) return;
  Dl_info file{};
  const bool is_named = dladdr(address, &file) != 0 && file.dli_fname != nullptr;
  std::fprintf(stderr,
               "refsycl: error: %s has code that was compiled with another release of RefSYCL "
               "than this library: rebuild it\n",
               is_named ? file.dli_fname : "the program");
  std::fflush(nullptr);
  std::_Exit(EXIT_FAILURE);
}

void sycl::detail::librefsycl_must_be_built_like_this_file(string_setting /*strings*/,
                                                           container_setting /*containers*/,
                                                           std::uint64_t version,
                                                           const void* caller) noexcept {
  refsycl::core::require_version(version, caller);
}
