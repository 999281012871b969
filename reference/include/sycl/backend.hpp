#pragma once

#include <sycl/detail/abi/portability.hpp>

#include <iosfwd>

// @clause{backend-macro-available} @clause{backend-macros} @clause{opencl-active}
// @clause{generic-backend-guard}
#define SYCL_BACKEND_OPENCL 1
// @clause{backend-macros} @clause{backend-vendor-names}
#define SYCL_EXT_REFSYCL_BACKEND_HOST 1
// Not SYCL_EXT_ONEAPI_BACKEND_LEVEL_ZERO, which programs take as a promise of Intel's interop API.
#define SYCL_EXT_REFSYCL_BACKEND_LEVEL_ZERO 1
#define SYCL_EXT_REFSYCL_BACKEND_NATIVE_CPU 1
// Likewise not SYCL_EXT_ONEAPI_BACKEND_CUDA.
#define SYCL_EXT_REFSYCL_BACKEND_CUDA 1
// @clause{cuda-short-name}
#define SYCL_BACKEND_CUDA 1

// The vendors' back ends again, in the form that SYCL gives to those of Khronos.
// @clause{backend-macros} @clause{generic-backend-guard}
#define SYCL_BACKEND_EXT_REFSYCL_HOST 1
#define SYCL_BACKEND_EXT_ONEAPI_LEVEL_ZERO 1
#define SYCL_BACKEND_EXT_ONEAPI_NATIVE_CPU 1
#define SYCL_BACKEND_EXT_ONEAPI_CUDA 1

namespace sycl {

/// The programming interface through which a platform's devices are driven. No platform has
/// `ext_oneapi_hip`, which programs name in comparisons. @clause{dialect-absent-backends}
/// @clause{generic-backend-guard} @clause{backend-enumeration} @clause{backend-macro-available}
/// @clause{backend-non-generic} @clause{backend-vendor-names}
enum class backend : int {
  ext_refsycl_host,
  opencl,
  ext_oneapi_level_zero,
  ext_oneapi_native_cpu,
  ext_oneapi_cuda,
  ext_oneapi_hip,
  cuda = ext_oneapi_cuda, ///< @clause{cuda-short-name}
};

/// Writes the name of the enumerator. @clause{dialect-backend-output}
template <class Char, class Traits>
REFSYCL_DIALECT(clause{"dialect-backend-output"})
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, backend which) {
  switch (which) {
  case backend::ext_refsycl_host:
    return out << "ext_refsycl_host";
  case backend::opencl:
    return out << "opencl";
  case backend::ext_oneapi_level_zero:
    return out << "ext_oneapi_level_zero";
  case backend::ext_oneapi_native_cpu:
    return out << "ext_oneapi_native_cpu";
  case backend::ext_oneapi_cuda:
    return out << "ext_oneapi_cuda";
  case backend::ext_oneapi_hip:
    return out << "ext_oneapi_hip";
  }
  return out << static_cast<int>(which);
}

} // namespace sycl
