#pragma once

#include <sycl/device.hpp>

namespace sycl {

class context;

/// The devices of one driver.
/// @clause{platform-devices} @clause{platform-info-strings} @clause{platform-info-values}
class platform : public detail::handle<platform, refsycl::core::platform>,
                 public detail::with_information<platform> {
public:
  /// The platform of the device that `default_selector_v` picks.
  /// @clause{platform-from-selector}
  platform();

  /// The platform of the device that `selector` picks.
  /// @clause{platform-from-selector}
  template <detail::device_selector Selector>
  explicit platform(const Selector& selector) : platform(device{selector}.get_platform()) {}

  backend get_backend() const noexcept;
  /// The root devices of that type.
  /// @clause{platform-devices} @clause{platform-devices-by-type} @clause{platform-automatic-device}
  std::vector<device> get_devices(info::device_type type = info::device_type::all) const;

  /// Whether every device of the platform has the aspect.
  /// @clause{platform-has-aspect}
  bool has(aspect wanted) const;
  /// Deprecated: use `has`.
  /// @clause{platform-extensions}
  bool has_extension(const std::string& extension) const;

  /// The context of the queues that are constructed without one. It holds all the devices.
  /// @clause{platform-default-context} @clause{khr-default-context}
  context khr_get_default_context() const;

  /// All platforms, always in the same order.
  /// @clause{platform-list-stable} @clause{platform-never-empty}
  static std::vector<platform> get_platforms();

private:
  friend detail::handle_access;
  using handle::handle;
};

namespace detail {

const platform_properties& properties_of_platform(const platform& subject);

template <auto Member>
struct platform_field {
  using return_type = std::remove_cvref_t<decltype(std::declval<platform_properties>().*Member)>;
  static return_type query(const platform& subject) {
    return properties_of_platform(subject).*Member;
  }
};

} // namespace detail

namespace info::platform {

struct name : detail::platform_field<&detail::platform_properties::name> {};
struct vendor : detail::platform_field<&detail::platform_properties::vendor> {};
struct version : detail::platform_field<&detail::platform_properties::version> {};
struct profile : detail::platform_field<&detail::platform_properties::profile> {};

/// Deprecated: the extensions that all the devices have. @clause{platform-extensions}
struct extensions {
  using return_type = std::vector<std::string>;
  static return_type query(const sycl::platform& subject);
};

} // namespace info::platform
} // namespace sycl

template <>
struct std::hash<sycl::platform> : sycl::detail::identity_hash<sycl::platform> {};
