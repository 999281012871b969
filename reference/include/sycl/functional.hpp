#pragma once

#include <sycl/detail/vector/elements.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace sycl {

/// Declares a function object for one type, and the transparent one, which deduces its types.
/// @clause{function-objects} @clause{function-objects-transparent}
#define REFSYCL_FUNCTION_OBJECT(name, op)                                                          \
  template <class T = void>                                                                        \
  struct name {                                                                                    \
    constexpr T operator()(const T& x, const T& y) const { return static_cast<T>(x op y); }        \
  };                                                                                               \
  template <>                                                                                      \
  struct name<void> {                                                                              \
    using is_transparent = void;                                                                   \
    template <class T, class U>                                                                    \
    constexpr auto operator()(T&& x, U&& y) const                                                  \
        -> decltype(std::forward<T>(x) op std::forward<U>(y)) {                                    \
      return std::forward<T>(x) op std::forward<U>(y);                                             \
    }                                                                                              \
  }

/// @name Function objects that apply an operator
/// @clause{function-objects} @clause{function-objects-transparent}
/// @{
REFSYCL_FUNCTION_OBJECT(plus, +);
REFSYCL_FUNCTION_OBJECT(bit_and, &);
REFSYCL_FUNCTION_OBJECT(bit_or, |);
REFSYCL_FUNCTION_OBJECT(bit_xor, ^);
REFSYCL_FUNCTION_OBJECT(logical_and, &&);
REFSYCL_FUNCTION_OBJECT(logical_or, ||);
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wint-in-bool-context" // multiplies<bool> is legal.
REFSYCL_FUNCTION_OBJECT(multiplies, *);
#pragma GCC diagnostic pop
/// @}
#undef REFSYCL_FUNCTION_OBJECT

namespace detail {

/// The larger or the smaller operand, and `x` if they are equivalent. Vectors go element by
/// element.
/// @clause{function-objects-min-max}
template <bool Larger, class T>
constexpr T extreme(const T& x, const T& y) {
  // @clause{group-algorithm-vectors}
  if constexpr (non_scalar<T>) {
    T result = x;
    for (int at = 0; at < static_cast<int>(T::size()); ++at)
      result[at] = extreme<Larger>(x[at], y[at]);
    return result;
  } else {
    return (Larger ? x < y : y < x) ? y : x;
  }
}

/// @clause{function-objects-common-type} @clause{function-objects-transparent}
template <bool Larger>
struct transparent_extreme {
  using is_transparent = void;
  template <class T, class U>
  constexpr std::common_type_t<T, U> operator()(const T& x, const U& y) const {
    return extreme<Larger, std::common_type_t<T, U>>(x, y);
  }
};

} // namespace detail

/// The smaller of two values. @clause{function-objects-min-max}
template <class T = void>
struct minimum {
  constexpr T operator()(const T& x, const T& y) const { return detail::extreme<false>(x, y); }
};
template <>
struct minimum<void> : detail::transparent_extreme<false> {};

/// The larger of two values. @clause{function-objects-min-max}
template <class T = void>
struct maximum {
  constexpr T operator()(const T& x, const T& y) const { return detail::extreme<true>(x, y); }
};
template <>
struct maximum<void> : detail::transparent_extreme<true> {};

} // namespace sycl
