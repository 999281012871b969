#include "api/core_of.hpp"

#include <sycl/context.hpp>

#include <algorithm>

namespace sycl {

// @clause{platform-from-selector}
platform::platform() : platform(default_selector_v) {}

// @clause{backend-query-noexcept}
// @clause{platform-devices}
backend platform::get_backend() const noexcept { return core_of(*this).id; }

// @clause{platform-devices-by-type} @clause{platform-automatic-device}
std::vector<device> platform::get_devices(info::device_type type) const {
  if (type == info::device_type::automatic) {
    const auto* const named = core_of(*this).driver->default_device();
    for (const auto& member : core_of(*this).devices)
      if (&member->driver == named) return {detail::to_public(*member)};
  }
  const bool any_type = type == info::device_type::all || type == info::device_type::automatic;
  std::vector<device> found;
  for (const auto& member : core_of(*this).devices)
    if (any_type || member->properties().device_type == type)
      found.push_back(detail::to_public(*member));
  // @clause{opencl-empty-platform}
  if (type == info::device_type::automatic && !found.empty())
    return {std::ranges::max(found, {}, default_selector_v)};
  return found;
}

// @clause{platform-has-aspect}
bool platform::has(aspect wanted) const {
  const auto members = get_devices();
  return !members.empty() &&
         std::ranges::all_of(members, [&](const device& member) { return member.has(wanted); });
}

// @clause{platform-extensions}
bool platform::has_extension(const std::string& extension) const {
  const auto members = get_devices();
  return !members.empty() && std::ranges::all_of(members, [&](const device& member) {
    return member.has_extension(extension);
  });
}

// @clause{platform-extensions}
std::vector<std::string> info::platform::extensions::query(const sycl::platform& subject) {
  if (core_of(subject).devices.empty()) return {};
  auto common = core_of(subject).devices.front()->properties().extensions;
  std::erase_if(common, [&](const std::string& name) { return !subject.has_extension(name); });
  return common;
}

// @clause{khr-default-context}
context platform::khr_get_default_context() const {
  return detail::handle_access::make<context>(core_of(*this).default_context());
}

// @clause{platform-list-stable}
std::vector<platform> platform::get_platforms() {
  std::vector<platform> all;
  for (const auto& report : refsycl::core::backends())
    for (const auto& next : report.platforms) all.push_back(detail::to_public(*next));
  return all;
}

const detail::platform_properties& detail::properties_of_platform(const platform& subject) {
  return core_of(subject).driver->properties();
}

void detail::expect_backend(backend expected, backend actual) {
  if (expected != actual)
    raise(errc::backend_mismatch, clause{"backend-mismatch"},
          "the object belongs to another back end");
}

} // namespace sycl
