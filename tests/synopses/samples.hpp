#pragma once

// What the probes of the synopses use: stand-ins for a program's own types, and a few traits.

#include <sycl/sycl.hpp>

#include <algorithm>
#include <initializer_list>
#include <type_traits>

namespace sample {

/// A kernel, a command group function or a host task.
struct callable {
  template <typename... Arguments>
  void operator()(Arguments&&... /*arguments*/) const {}
};

struct selector {
  int operator()(const sycl::device& /*device*/) const { return 0; }
};

struct predicate {
  template <typename... Arguments>
  bool operator()(const Arguments&... /*arguments*/) const {
    return true;
  }
};

/// An information descriptor of a back end, for any class.
struct backend_descriptor {
  using return_type = int;
  static constexpr sycl::backend backend = sycl::backend::opencl;
  template <typename Object>
  static int query(const Object& /*subject*/) {
    return 0;
  }
};

/// A kernel name.
class name;

inline constexpr sycl::specialization_id<int> constant{0};

template <typename Signature>
struct parts;

template <typename Result, typename... Parameters>
struct parts<Result(Parameters...)> {
  using result = Result;
};

template <typename Late, typename Signature>
struct sole_parameter;

template <typename Late, typename Parameter>
struct sole_parameter<Late, void(Parameter)> {
  static Parameter value() noexcept;
};

/// `T`, in a form that depends on `Late`, so that nothing is checked before the constraints are.
template <typename Late, typename T>
using late = std::conditional_t<std::is_void_v<Late>, T, Late>;

template <typename Late, bool Value>
inline constexpr bool late_value = Value;

template <typename>
inline constexpr bool valid = true;

template <typename Actual, typename Declared>
inline constexpr bool is_a = std::is_same_v<std::remove_cv_t<Actual>, std::remove_cv_t<Declared>>;

template <typename Actual, typename Signature>
inline constexpr bool returns = is_a<Actual, typename parts<Signature>::result>;

/// Can be called only with what converts to a `T` implicitly.
template <typename T>
void accept(T);

constexpr bool any(std::initializer_list<bool> values) {
  return std::ranges::any_of(values, std::identity{});
}

} // namespace sample

namespace sycl {

/// What the synopsis of a swizzle calls its class, which has no name.
using Swizzle = decltype(std::declval<int8&>().lo());

} // namespace sycl

/// An argument for the parameter that is declared so.
#define PARAMETER(...) sample::sole_parameter<Late, void(__VA_ARGS__)>::value()
