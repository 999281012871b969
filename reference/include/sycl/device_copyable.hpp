#pragma once

#include <sycl/feature_test.hpp>

#include <array>
#include <cstddef>
#include <optional>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>

namespace sycl {

/// Whether copying an object's bytes copies the object. A program may specialize it for its types.
/// @clause{device-copyable-trivial} @clause{device-copyable-specialization}
/// @clause{device-copyable-composition} @clause{device-copyable-promise}
/// @clause{device-copyable-trait} @clause{device-copyable-declared-forms}
/// @clause{device-copyable-library} @clause{device-copyable-needed}
/// @clause{device-copyable-supported} @clause{model-kernel-inputs}
template <class T>
struct is_device_copyable : std::bool_constant<std::is_trivially_copyable_v<T>> {};

template <class T>
inline constexpr bool is_device_copyable_v = is_device_copyable<T>::value;

namespace detail {

// @clause{device-copyable-composition} @clause{device-copyable-library}
template <class... Members>
using all_device_copyable = std::bool_constant<(is_device_copyable_v<Members> && ...)>;

} // namespace detail

// @clause{device-copyable-declared-forms}
template <class T>
  requires(!std::is_same_v<T, std::remove_cv_t<std::remove_all_extents_t<T>>>)
struct is_device_copyable<T>
    : detail::all_device_copyable<std::remove_cv_t<std::remove_all_extents_t<T>>> {};

// @clause{device-copyable-composition} @clause{device-copyable-library}
template <class T, std::size_t Size>
struct is_device_copyable<std::array<T, Size>>
    : std::bool_constant<Size == 0 || is_device_copyable_v<T>> {};

template <class T>
struct is_device_copyable<std::optional<T>> : detail::all_device_copyable<T> {};

template <class First, class Second>
struct is_device_copyable<std::pair<First, Second>> : detail::all_device_copyable<First, Second> {};

template <class... Types>
struct is_device_copyable<std::tuple<Types...>> : detail::all_device_copyable<Types...> {};

template <class... Types>
struct is_device_copyable<std::variant<Types...>> : detail::all_device_copyable<Types...> {};

} // namespace sycl
