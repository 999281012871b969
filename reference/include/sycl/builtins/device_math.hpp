#pragma once

// A device's functions of multiples of pi, with the signs of their zeros and poles set right.
// PoCL 7.1, for one, gives -0 for sinpi(1) and cospi(0.5), and +0 for atanpi(-0.0).

#ifdef __SYCL_DEVICE_ONLY__

#include <sycl/detail/abi/device_intrinsics.hpp>

REFSYCL_OPENCL_FUNCTION(atanpi);
REFSYCL_OPENCL_FUNCTION(copysign);
REFSYCL_OPENCL_FUNCTION(cospi);
REFSYCL_OPENCL_FUNCTION(sinpi);
REFSYCL_OPENCL_FUNCTION(tanpi);

namespace sycl::detail::device_math {

template <typename T>
T atanpi(T x) noexcept {
  return __refsycl_ocl_copysign<T>(__refsycl_ocl_atanpi<T>(x), x);
}

// @clause{math-special-values}
template <typename T>
T sinpi(T x) noexcept {
  const T sine = __refsycl_ocl_sinpi<T>(x);
  return sine == 0 ? __refsycl_ocl_copysign<T>(sine, x) : sine;
}

// @clause{builtin-host-and-device}
template <typename T>
T cospi(T x) noexcept {
  return __refsycl_ocl_cospi<T>(x) + T{0}; // Turns -0 into +0.
}

template <typename T>
T tanpi(T x) noexcept {
  const T tangent = __refsycl_ocl_tanpi<T>(x);
  const bool signed_by_convention = tangent == 0 || __builtin_isinf(tangent);
  return signed_by_convention ? device_math::sinpi(x) / device_math::cospi(x) : tangent;
}

} // namespace sycl::detail::device_math

#endif
