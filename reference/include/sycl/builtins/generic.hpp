#pragma once

// The argument types of the built-in functions, and how a function on scalars is extended to vec,
// marray and swizzles.

#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/vector/elements.hpp>
#include <sycl/half.hpp>
#include <sycl/marray.hpp>
#include <sycl/vec.hpp>

#include <cstdint>
#include <type_traits>

namespace sycl::detail {

/// Lets a scalar be treated as a value with one element.
template <typename X>
struct generic {
  static constexpr int elements = 1;
  static constexpr bool is_vec = false;
  using element = X;
  using value = X;
  template <typename U>
  using with = U;
};

template <non_scalar X>
struct generic<X> : shape_of<X> {
  using value = evaluated_t<X>;
};

template <typename X>
using scalar_t = typename generic<X>::element;

/// The result of most functions: the argument's type, or the `vec` that a swizzle stands for.
template <typename X>
using result_t = typename generic<X>::value;

/// The type with the shape of `X` and elements of type `U`.
template <typename X, typename U>
using reshaped_t = typename generic<X>::template with<U>;

/// One element of a non-scalar. A scalar is the same in every element.
template <typename X>
constexpr const auto& element_of(const X& x, [[maybe_unused]] int at) {
  if constexpr (non_scalar<X>) {
    return x[at];
  } else {
    return x;
  }
}

template <typename T, typename... Choices>
concept one_of = (std::is_same_v<T, Choices> || ...);

template <typename T>
concept fixed_width_integer = one_of<T, std::int8_t, std::int16_t, std::int32_t, std::int64_t,
                                     std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>;

/// @clause{integer-types}
template <typename X>
concept generic_integer =
    fixed_width_integer<scalar_t<X>> ||
    (!generic<X>::is_vec &&
     one_of<scalar_t<X>, char, long, unsigned long, long long, unsigned long long>);

/// @clause{common-types}
template <typename X>
concept generic_floating = floating<scalar_t<X>>;

// @clause{relational-choice-types}
template <typename X>
concept generic_number = generic_floating<X> || generic_integer<X>;

// @clause{math-lanewise} @clause{relational-types}
template <typename X>
concept floating_elements = non_scalar<X> && generic_floating<X>;

template <typename X>
concept number_elements = non_scalar<X> && generic_number<X>;

/// A further argument that has the shape of the first one, and elements of type `Element`.
/// @clause{builtin-non-scalars}
template <typename X, typename First, typename Element = scalar_t<First>>
concept shaped_like = std::is_same_v<result_t<X>, reshaped_t<First, Element>>;

} // namespace sycl::detail

/// Returns a `Result` in which each element has the value of an expression in `at`. A scalar gets
/// no loop, since even one of a single turn keeps g++ from vectorising the loop around the call.
/// @clause{math-lanewise}
#define REFSYCL_EACH_ELEMENT(Result, ...)                                                          \
  if constexpr (detail::non_scalar<Result>) {                                                      \
    Result result{};                                                                               \
    for (int at = 0; at < detail::generic<Result>::elements; ++at) result[at] = __VA_ARGS__;       \
    return result;                                                                                 \
  } else {                                                                                         \
    constexpr int at = 0;                                                                          \
    return static_cast<Result>(__VA_ARGS__);                                                       \
  }                                                                                                \
  static_assert(true)

/// Within REFSYCL_EACH_ELEMENT, the current element of an argument.
#define REFSYCL_ELEMENT(x) detail::element_of(x, at)

// Each defines `name` for arguments of one shape and one element type that meet the concept
// `Accepted`, by calling `scope::name` on every element.

#define REFSYCL_ELEMENTWISE_1(name, Accepted, scope)                                               \
  template <detail::Accepted X>                                                                    \
  detail::result_t<X> name(X x) {                                                                  \
    REFSYCL_EACH_ELEMENT(detail::result_t<X>, scope::name(REFSYCL_ELEMENT(x)));                    \
  }

#define REFSYCL_ELEMENTWISE_2(name, Accepted, scope)                                               \
  template <detail::Accepted X, detail::shaped_like<X> Y>                                          \
  detail::result_t<X> name(X x, Y y) {                                                             \
    REFSYCL_EACH_ELEMENT(detail::result_t<X>,                                                      \
                         scope::name(REFSYCL_ELEMENT(x), REFSYCL_ELEMENT(y)));                     \
  }

#define REFSYCL_ELEMENTWISE_3(name, Accepted, scope)                                               \
  template <detail::Accepted X, detail::shaped_like<X> Y, detail::shaped_like<X> Z>                \
  detail::result_t<X> name(X x, Y y, Z z) {                                                        \
    REFSYCL_EACH_ELEMENT(detail::result_t<X>,                                                      \
                         scope::name(REFSYCL_ELEMENT(x), REFSYCL_ELEMENT(y), REFSYCL_ELEMENT(z))); \
  }

/// Defines `name` for a non-scalar and one `Scalar` that serves every element.
/// @clause{common-scalar-arguments} @clause{integer-scalar-arguments} @clause{math-scalar-argument}
#define REFSYCL_ELEMENTWISE_WITH_SCALAR(name, Accepted, Scalar, scope)                             \
  template <detail::Accepted X>                                                                    \
  detail::result_t<X> name(X x, Scalar y) {                                                        \
    REFSYCL_EACH_ELEMENT(detail::result_t<X>, scope::name(x[at], y));                              \
  }

/// Declares a function of OpenCL C in the device pass. It is used at global scope.
#ifdef __SYCL_DEVICE_ONLY__
#define REFSYCL_DEVICE_FUNCTION(name) REFSYCL_OPENCL_FUNCTION(name);
#else
#define REFSYCL_DEVICE_FUNCTION(name)
#endif
