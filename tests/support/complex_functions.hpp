#pragma once

// The functions of <complex> that call the C library, and a comparison with those of the host.

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <limits>

namespace support {

inline constexpr std::array complex_function_names{
    "acos", "acosh", "asin", "asinh", "atan", "atanh", "cos",  "cosh", "exp",
    "log",  "proj",  "sin",  "sinh",  "sqrt", "tan",   "tanh", "pow"};

template <class T>
using complex_results = std::array<std::complex<T>, complex_function_names.size()>;

template <class T>
complex_results<T> complex_functions_of(std::complex<T> z) {
  return {std::acos(z),
          std::acosh(z),
          std::asin(z),
          std::asinh(z),
          std::atan(z),
          std::atanh(z),
          std::cos(z),
          std::cosh(z),
          std::exp(z),
          std::log(z),
          std::proj(z),
          std::sin(z),
          std::sinh(z),
          std::sqrt(z),
          std::tan(z),
          std::tanh(z),
          std::pow(z, std::complex<T>{0.75, -0.5})};
}

/// The distance of `seen` from `exact`, as a multiple of the modulus of that and the type's
/// epsilon. It is zero at a pole, and where the type cannot hold the result.
template <class T>
long double complex_error(std::complex<T> seen, std::complex<long double> exact) {
  using limits = std::numeric_limits<T>;
  if (!(std::abs(exact) <= limits::max())) return 0;
  const long double distance = std::abs(std::complex<long double>{seen} - exact);
  if (std::isnan(distance)) return limits::infinity();
  return distance / std::max<long double>(std::abs(exact), limits::min()) / limits::epsilon();
}

} // namespace support
