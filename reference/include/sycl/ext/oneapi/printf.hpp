#pragma once

#include <sycl/detail/abi/device_intrinsics.hpp>
#include <sycl/half.hpp>

#include <type_traits>

namespace sycl {
namespace detail {

/// As C promotes a variadic argument, except that a float stays one, since a device may have no
/// double.
/// @clause{printf-output} @clause{printf-float-without-fp64}
template <class T>
constexpr auto printf_argument(T value) {
  static_assert(std::is_scalar_v<T> || std::is_same_v<T, half>,
                "printf takes numbers and pointers");
  if constexpr (std::is_same_v<T, half>)
    return static_cast<float>(value);
  else if constexpr (std::is_enum_v<T>)
    return +static_cast<std::underlying_type_t<T>>(value);
  else if constexpr (std::is_integral_v<T>)
    return +value;
  else
    return value;
}

/// Prints to standard output, and flushes it.
int host_printf(const char* format, ...);

} // namespace detail

namespace ext::oneapi::experimental {

/// Prints from a kernel, as `std::printf` does. `format` is a string literal.
/// @clause{printf-output}
template <class... Arguments>
int printf(const char* format, Arguments... arguments) {
#ifdef __SYCL_DEVICE_ONLY__
  return __refsycl_printf(format, sycl::detail::printf_argument(arguments)...);
#else
  return sycl::detail::host_printf(format, sycl::detail::printf_argument(arguments)...);
#endif
}

} // namespace ext::oneapi::experimental
} // namespace sycl
