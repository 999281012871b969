#pragma once

// The lists of compile-time properties that device globals, group loads and group stores take.

#include <type_traits>

namespace sycl {
namespace detail {

/// A property with its value, if it has one.
template <class Key, auto... Value>
struct property_value {
  using key_t = Key;
};

template <class Key, auto Value>
struct property_value<Key, Value> {
  using key_t = Key;
  static constexpr auto value = Value;
};

template <class Key, class First, class... Rest>
constexpr auto find_property() {
  if constexpr (std::is_same_v<Key, typename First::key_t>)
    return First{};
  else
    return find_property<Key, Rest...>();
}

} // namespace detail

namespace ext::oneapi::experimental {

/// A list of properties that are known at compile time. @clause{dialect-properties}
template <class... Values>
class properties {
public:
  constexpr properties(Values... /*values*/)
    requires(sizeof...(Values) != 0)
  {}
  properties() = default;

  template <class Key>
  static constexpr bool has_property() {
    return (std::is_same_v<Key, typename Values::key_t> || ...);
  }

  template <class Key>
    requires(has_property<Key>())
  static constexpr auto get_property() {
    return sycl::detail::find_property<Key, Values...>();
  }
};

template <class... Values>
properties(Values...) -> properties<Values...>;

/// @clause{dialect-properties}
using empty_properties_t = properties<>;

} // namespace ext::oneapi::experimental
} // namespace sycl
