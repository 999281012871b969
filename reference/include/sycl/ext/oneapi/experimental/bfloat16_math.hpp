#pragma once

// The mathematical functions of sycl_ext_oneapi_bfloat16. Each rounds the result for `float`.

#include <sycl/builtins.hpp>
#include <sycl/ext/oneapi/bfloat16.hpp>

namespace sycl::detail {

template <typename X>
concept generic_bfloat16 = std::is_same_v<scalar_t<X>, ext::oneapi::bfloat16>;

/// The `Result` whose elements are `function` of those of the arguments, as `float`.
template <typename Result, typename... Arguments>
Result through_float(const auto& function, const Arguments&... arguments) {
  REFSYCL_EACH_ELEMENT(Result, function(static_cast<float>(REFSYCL_ELEMENT(arguments))...));
}

/// A `float` that rounds to the same `bfloat16` as the exact `x * y + z`. Where rounding to `float`
/// has made a tie, it is the neighbour on the side of the exact value. @clause{bfloat16-functions}
inline float fma_for_bfloat16(float x, float y, float z) {
  const float sum = sycl::fma(x, y, z);
  const std::uint32_t bits = to_bits(sum);
  if ((bits & 0xffff) != 0x8000) return sum;
  const float lost =
      sycl::fabs(x * y) < sycl::fabs(z) ? sycl::fma(x, y, z - sum) : sycl::fma(x, y, -sum) + z;
  if (lost == 0) return sum;
  return from_bits<float>((lost < 0) == (sum < 0) ? bits + 1 : bits - 1);
}

} // namespace sycl::detail

namespace sycl::ext::oneapi::experimental {

#define REFSYCL_BFLOAT16_FUNCTION(name, PARAMETERS, ...)                                           \
  template <sycl::detail::generic_bfloat16 X>                                                      \
  sycl::detail::result_t<X> name PARAMETERS {                                                      \
    return sycl::detail::through_float<sycl::detail::result_t<X>>(                                 \
        [](auto... each) { return sycl::name(each...); }, __VA_ARGS__);                            \
  }

/// @name Functions of a `bfloat16`, or of each one in a `vec` or an `marray`
/// @clause{bfloat16-functions}
/// @{
REFSYCL_BFLOAT16_FUNCTION(ceil, (X x), x)
REFSYCL_BFLOAT16_FUNCTION(cos, (X x), x)
REFSYCL_BFLOAT16_FUNCTION(exp, (X x), x)
REFSYCL_BFLOAT16_FUNCTION(exp10, (X x), x)
REFSYCL_BFLOAT16_FUNCTION(exp2, (X x), x)
REFSYCL_BFLOAT16_FUNCTION(fabs, (X x), x)
REFSYCL_BFLOAT16_FUNCTION(floor, (X x), x)
REFSYCL_BFLOAT16_FUNCTION(log, (X x), x)
REFSYCL_BFLOAT16_FUNCTION(log10, (X x), x)
REFSYCL_BFLOAT16_FUNCTION(log2, (X x), x)
REFSYCL_BFLOAT16_FUNCTION(rint, (X x), x)
REFSYCL_BFLOAT16_FUNCTION(rsqrt, (X x), x)
REFSYCL_BFLOAT16_FUNCTION(sin, (X x), x)
REFSYCL_BFLOAT16_FUNCTION(sqrt, (X x), x)
REFSYCL_BFLOAT16_FUNCTION(trunc, (X x), x)
REFSYCL_BFLOAT16_FUNCTION(fmax, (X x, X y), x, y)
REFSYCL_BFLOAT16_FUNCTION(fmin, (X x, X y), x, y)
template <sycl::detail::generic_bfloat16 X>
sycl::detail::result_t<X> fma(X x, X y, X z) {
  return sycl::detail::through_float<sycl::detail::result_t<X>>(
      [](auto... each) { return sycl::detail::fma_for_bfloat16(each...); }, x, y, z);
}
/// @}
#undef REFSYCL_BFLOAT16_FUNCTION

/// Whether it is a NaN, in the form that `sycl::isnan` has for that shape.
/// @clause{bfloat16-functions}
template <sycl::detail::generic_bfloat16 X>
auto isnan(X x) {
  return x != x; // NOLINT(misc-redundant-expression)
}

} // namespace sycl::ext::oneapi::experimental
