#pragma once

// sycl_ext_oneapi_device_global.

#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/abi/device_variables.hpp>
#include <sycl/ext/oneapi/properties/properties.hpp>
#include <sycl/multi_ptr.hpp>

#include <cstddef>
#include <type_traits>

namespace sycl::ext::oneapi::experimental {

/// @name The properties of a `device_global`, which change no result
/// @clause{device-global-properties}
/// @{
struct device_image_scope_key;
inline constexpr sycl::detail::property_value<device_image_scope_key> device_image_scope;

enum class host_access_enum : int { read, write, read_write, none };
struct host_access_key;
template <host_access_enum Access>
inline constexpr sycl::detail::property_value<host_access_key, Access> host_access;
inline constexpr auto host_access_read = host_access<host_access_enum::read>;
inline constexpr auto host_access_write = host_access<host_access_enum::write>;
inline constexpr auto host_access_read_write = host_access<host_access_enum::read_write>;
inline constexpr auto host_access_none = host_access<host_access_enum::none>;
/// @}

/// A variable of static storage duration, of which each device has an instance for its kernels.
///
/// The object itself is the host device's instance. For any other device, the compiler replaces its
/// address by one that the launch passes.
/// @clause{device-global-in-kernels} @clause{device-global-instances}
template <class T, class Properties = empty_properties_t>
class device_global {
  static_assert(std::is_trivially_destructible_v<T>, "a device_global is never destroyed");
  using number = std::remove_all_extents_t<T>;

public:
  /// @clause{device-global-access}
  using element_type = std::remove_extent_t<T>;

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-braces" // An array of any rank takes a flat list.
  /// Each instance starts as `T{arguments...}`. @clause{device-global-initial-value}
  template <class... Arguments>
  constexpr explicit device_global(Arguments... arguments)
    requires(!(std::is_arithmetic_v<number> && ... && std::is_arithmetic_v<Arguments>))
      : value_{arguments...} {}
  template <class... Numbers>
  constexpr explicit device_global(Numbers... numbers)
    requires(std::is_arithmetic_v<number> && ... && std::is_arithmetic_v<Numbers>)
      : value_{static_cast<number>(numbers)...} {}
#pragma GCC diagnostic pop

  device_global(const device_global&) = delete;
  device_global& operator=(const device_global&) = delete;
#ifndef __SYCL_DEVICE_ONLY__
  /// Not trivial, so that the host keeps a variable which only device code names.
  ~device_global() {} // NOLINT(modernize-use-equals-default)
#endif

  /// @name The calling kernel's instance
  /// @clause{device-global-access}
  /// @{
  T& get() noexcept { return instance(); }
  const T& get() const noexcept { return instance(); }
  operator T&() noexcept { return get(); }
  operator const T&() const noexcept { return get(); }
  device_global& operator=(const T& value) noexcept {
    get() = value;
    return *this;
  }

  decltype(auto) operator[](std::ptrdiff_t index) noexcept
    requires requires(T& value) { value[index]; }
  {
    return get()[index];
  }
  decltype(auto) operator[](std::ptrdiff_t index) const noexcept
    requires requires(const T& value) { value[index]; }
  {
    return get()[index];
  }
  T& operator->() noexcept
    requires std::is_pointer_v<T> || requires(T& value) { value.operator->(); }
  {
    return get();
  }
  const T& operator->() const noexcept
    requires std::is_pointer_v<T> || requires(const T& value) { value.operator->(); }
  {
    return get();
  }

  template <access::decorated IsDecorated>
  global_ptr<T, IsDecorated> get_multi_ptr() noexcept {
    return global_ptr<T, IsDecorated>{&get()};
  }
  template <access::decorated IsDecorated>
  global_ptr<const T, IsDecorated> get_multi_ptr() const noexcept {
    return global_ptr<const T, IsDecorated>{&get()};
  }
  /// @}

  /// @name Its properties
  /// @clause{device-global-properties}
  /// @{
  template <class Key>
  static constexpr bool has_property() {
    return Properties::template has_property<Key>();
  }
  template <class Key>
  static constexpr auto get_property() {
    return Properties::template get_property<Key>();
  }
  /// @}

private:
  T& instance() const noexcept {
    REFSYCL_CHECK(device_variable(this, sizeof *this));
    return value_;
  }

  // The host may copy to one whose `T` is const, so no compiler may take it for a constant.
  mutable std::remove_const_t<T> value_;
};

} // namespace sycl::ext::oneapi::experimental

namespace sycl::detail {

template <class T, class Properties>
using global_variable = ext::oneapi::experimental::device_global<T, Properties>;

template <class T>
inline constexpr std::size_t elements_in = 1;
template <class T, std::size_t Count>
inline constexpr std::size_t elements_in<T[Count]> = Count * elements_in<T>;

template <class T, class Properties>
device_variable describe(const global_variable<T, Properties>& variable) {
  return {&variable, sizeof variable, alignof(global_variable<T, Properties>)};
}

} // namespace sycl::detail
