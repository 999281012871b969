// The part of the C and C++ libraries that kernels may call, and the intrinsics that are the same
// on every target. @clause{dialect-library-functions}

#include "complex.hpp"
#include "library.hpp"

#define EXPORT extern "C" [[clang::sycl_external]]

uint64_t __refsycl_shuffle_64(uint64_t value, uint32_t source) noexcept {
  const uint64_t high = __refsycl_shuffle_32(value >> 32, source);
  return high << 32 | __refsycl_shuffle_32(static_cast<uint32_t>(value), source);
}

// <cassert>. No target can stop a whole program, so the calling work-item gives up.

// @clause{kernel-assert-fails}
EXPORT void __assert_fail(const char* condition, const char* file, unsigned line,
                          const char* function) {
  __refsycl_printf("%s:%u: %s: Assertion `%s' failed.\n", file, line, function, condition);
  __refsycl_give_up();
}

// <cstring>. Clang makes memcpy, memmove and memset instructions.

EXPORT int memcmp(const void* left, const void* right, size_t size) {
  const auto* a = static_cast<const unsigned char*>(left);
  const auto* b = static_cast<const unsigned char*>(right);
  for (size_t i = 0; i < size; ++i)
    if (a[i] != b[i]) return a[i] - b[i];
  return 0;
}

EXPORT size_t strlen(const char* text) {
  size_t length = 0;
  while (text[length] != '\0') ++length;
  return length;
}

// <cmath>, on the OpenCL C functions of the same meaning.

#define FORWARD_AS(NAME, OPENCL, RESULT, PARAMETERS, ...)                                          \
  REFSYCL_OPENCL_FUNCTION(OPENCL);                                                                 \
  namespace for_float {                                                                            \
  using real = float;                                                                              \
  EXPORT RESULT NAME##f PARAMETERS { return __refsycl_ocl_##OPENCL<RESULT>(__VA_ARGS__); }         \
  }                                                                                                \
  namespace for_double {                                                                           \
  using real = double;                                                                             \
  EXPORT RESULT NAME PARAMETERS { return __refsycl_ocl_##OPENCL<RESULT>(__VA_ARGS__); }            \
  }
#define UNARY(NAME) FORWARD_AS(NAME, NAME, real, (real x), x)
#define BINARY(NAME) FORWARD_AS(NAME, NAME, real, (real x, real y), x, y)

// clang-format off
UNARY(acos) UNARY(acosh) UNARY(asin) UNARY(asinh) UNARY(atan) UNARY(atanh) UNARY(cbrt) UNARY(cos)
UNARY(cosh) UNARY(erf) UNARY(erfc) UNARY(exp) UNARY(exp10) UNARY(exp2) UNARY(expm1) UNARY(lgamma)
UNARY(log) UNARY(log10) UNARY(log1p) UNARY(log2) UNARY(logb) UNARY(sin) UNARY(sinh) UNARY(sqrt)
UNARY(tan) UNARY(tanh) UNARY(tgamma)
BINARY(atan2) BINARY(fdim) BINARY(fmod) BINARY(hypot) BINARY(nextafter) BINARY(pow)
BINARY(remainder)
FORWARD_AS(fma, fma, real, (real x, real y, real z), x, y, z)
FORWARD_AS(frexp, frexp, real, (real x, int* exponent), x, exponent)
FORWARD_AS(ilogb, ilogb, int, (real x), x)
FORWARD_AS(ldexp, ldexp, real, (real x, int exponent), x, exponent)
FORWARD_AS(modf, modf, real, (real x, real* whole), x, whole)
FORWARD_AS(remquo, remquo, real, (real x, real y, int* quotient), x, y, quotient)
FORWARD_AS(scalbn, ldexp, real, (real x, int exponent), x, exponent)

#define TO_INTEGER(RESULT, PREFIX, NAME)                                                           \
  EXPORT RESULT PREFIX##NAME##f(float x) { return static_cast<RESULT>(__builtin_##NAME##f(x)); }   \
  EXPORT RESULT PREFIX##NAME(double x) { return static_cast<RESULT>(__builtin_##NAME(x)); }
TO_INTEGER(long, l, rint) TO_INTEGER(long, l, round)
TO_INTEGER(long long, ll, rint) TO_INTEGER(long long, ll, round)
// clang-format on

// <complex.h>, which std::complex calls. The device pass multiplies and divides in line.
// @clause{dialect-complex-functions}

#define PARTS(T, z)                                                                                \
  complex::number<T> { __real__ z, __imag__ z }
#define COMPLEX_FUNCTION_OF(T, SYMBOL, NAME, PARAMETERS, ...)                                      \
  EXPORT _Complex T SYMBOL PARAMETERS {                                                            \
    const complex::number<T> result = complex::NAME(__VA_ARGS__);                                  \
    return __builtin_complex(result.re, result.im);                                                \
  }
#define COMPLEX_FUNCTIONS_OF(T, SUFFIX, NAME)                                                      \
  COMPLEX_FUNCTION_OF(T, NAME##SUFFIX, NAME, (_Complex T z), PARTS(T, z))
#define COMPLEX_FUNCTION(NAME)                                                                     \
  COMPLEX_FUNCTIONS_OF(float, f, NAME) COMPLEX_FUNCTIONS_OF(double, , NAME)

    // clang-format off
COMPLEX_FUNCTION(cacos) COMPLEX_FUNCTION(cacosh) COMPLEX_FUNCTION(casin) COMPLEX_FUNCTION(casinh)
COMPLEX_FUNCTION(catan) COMPLEX_FUNCTION(catanh) COMPLEX_FUNCTION(ccos) COMPLEX_FUNCTION(ccosh)
COMPLEX_FUNCTION(cexp) COMPLEX_FUNCTION(clog) COMPLEX_FUNCTION(cproj) COMPLEX_FUNCTION(csin)
COMPLEX_FUNCTION(csinh) COMPLEX_FUNCTION(csqrt) COMPLEX_FUNCTION(ctan) COMPLEX_FUNCTION(ctanh)
COMPLEX_FUNCTION_OF(float, cpowf, cpow, (_Complex float z, _Complex float w), PARTS(float, z), PARTS(float, w))
COMPLEX_FUNCTION_OF(double, cpow, cpow, (_Complex double z, _Complex double w), PARTS(double, z), PARTS(double, w))

EXPORT float cabsf(_Complex float z) { return complex::hypot(__real__ z, __imag__ z); }
EXPORT double cabs(_Complex double z) { return complex::hypot(__real__ z, __imag__ z); }
EXPORT float cargf(_Complex float z) { return complex::atan2(__imag__ z, __real__ z); }
EXPORT double carg(_Complex double z) { return complex::atan2(__imag__ z, __real__ z); }
// clang-format on
