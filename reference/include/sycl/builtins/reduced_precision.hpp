#pragma once

/// @file
/// The functions of `sycl::native`, which are a device's fast approximations, and the deprecated
/// ones of `sycl::half_precision`. Where no approximation is used, the ordinary function is.

#include <sycl/builtins/generic.hpp>
#include <sycl/builtins/math.hpp>
#include <sycl/detail/abi/device_intrinsics.hpp>

#include <type_traits>

namespace sycl::detail {

// @clause{reduced-precision-float}
template <typename X>
concept float_elements = non_scalar<X> && std::is_same_v<scalar_t<X>, float>;

} // namespace sycl::detail

#ifdef __SYCL_DEVICE_ONLY__
// @clause{native-functions}
#define REFSYCL_NATIVE(name, precise, ...) __refsycl_ocl_native_##name<float>(__VA_ARGS__)
#else
// @clause{native-on-host}
#define REFSYCL_NATIVE(name, precise, ...) precise
#endif

/// `precise` is the function's value in terms of its `parameters`, whose names follow.
/// `precondition` is what the function of `sycl::half_precision` checks first.
/// @clause{reduced-precision-float} @clause{half-precision-values}
/// @clause{half-precision-functions} @clause{native-functions} @clause{math-precision-opencl}
#define REFSYCL_REDUCED(name, ELEMENTWISE, precise, precondition, parameters, ...)                 \
  REFSYCL_DEVICE_FUNCTION(native_##name)                                                           \
  namespace sycl::native {                                                                         \
  inline float name parameters noexcept { return REFSYCL_NATIVE(name, precise, __VA_ARGS__); }     \
  ELEMENTWISE(name, float_elements, native)                                                        \
  }                                                                                                \
  namespace sycl::half_precision {                                                                 \
  inline float name parameters noexcept { return precondition, precise; }                          \
  ELEMENTWISE(name, float_elements, half_precision)                                                \
  }
#define REFSYCL_UNARY(name, precise)                                                               \
  REFSYCL_REDUCED(name, REFSYCL_ELEMENTWISE_1, precise, void(), (float x), x)
#define REFSYCL_CIRCULAR(name)                                                                     \
  REFSYCL_REDUCED(name, REFSYCL_ELEMENTWISE_1, sycl::name(x),                                      \
                  REFSYCL_EXPECT(sycl::fabs(x) <= 0x1p16F, clause{"half-precision-angle-range"},   \
                                 "an angle is not between -65536 and 65536"),                      \
                  (float x), x)
#define REFSYCL_BINARY(name, precise)                                                              \
  REFSYCL_REDUCED(name, REFSYCL_ELEMENTWISE_2, precise, void(), (float x, float y), x, y)

REFSYCL_CIRCULAR(cos)
REFSYCL_UNARY(exp, sycl::exp(x))
REFSYCL_UNARY(exp2, sycl::exp2(x))
REFSYCL_UNARY(exp10, sycl::exp10(x))
REFSYCL_UNARY(log, sycl::log(x))
REFSYCL_UNARY(log2, sycl::log2(x))
REFSYCL_UNARY(log10, sycl::log10(x))
REFSYCL_UNARY(rsqrt, sycl::rsqrt(x))
REFSYCL_CIRCULAR(sin)
REFSYCL_UNARY(sqrt, sycl::sqrt(x))
REFSYCL_CIRCULAR(tan)
REFSYCL_UNARY(recip, 1 / x)
REFSYCL_BINARY(divide, x / y)
REFSYCL_BINARY(powr, sycl::powr(x, y))

#undef REFSYCL_BINARY
#undef REFSYCL_CIRCULAR
#undef REFSYCL_UNARY
#undef REFSYCL_REDUCED
#undef REFSYCL_NATIVE
