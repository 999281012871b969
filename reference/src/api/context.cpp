#include "core/system/context.hpp"
#include "api/core_of.hpp"

#include <sycl/context.hpp>

#include <algorithm>

namespace sycl {
namespace {

using detail::clause;

// @clause{context-given-devices}
std::vector<refsycl::core::device*> distinct_cores(const std::vector<device>& members) {
  if (members.empty())
    raise(errc::invalid, clause{"context-no-devices"}, "a context needs at least one device");
  std::vector<refsycl::core::device*> cores;
  for (const auto& member : members) {
    if (member.get_platform() != members.front().get_platform()) {
      // @clause{context-mixed-platforms}
      refsycl::core::the_observer().breach(clause{"context-mixed-platforms"},
                                           "a context is given devices of several platforms");
      raise(errc::invalid, clause{"context-one-platform"},
            "the devices of a context must be of one platform");
    }
    auto* const core = &detail::core_of(member);
    // @clause{context-repeated-device}
    if (std::ranges::count(cores, core) == 0) cores.push_back(core);
  }
  return cores;
}

} // namespace

// @clause{context-default-device} @clause{context-default-only-device}
context::context(const property_list& properties) : context(device{}, properties) {}

context::context(async_handler handler, const property_list& properties)
    : context(device{}, std::move(handler), properties) {}

context::context(const device& member, const property_list& properties)
    : context(member, async_handler{}, properties) {}

// @clause{context-async-handler}
context::context(const device& member, async_handler handler, const property_list& properties)
    : context(std::vector{member}, std::move(handler), properties) {}

// @clause{context-given-devices}
context::context(const platform& whole, const property_list& properties)
    : context(whole.get_devices(), properties) {}

context::context(const platform& whole, async_handler handler, const property_list& properties)
    : context(whole.get_devices(), std::move(handler), properties) {}

context::context(const std::vector<device>& members, const property_list& properties)
    : context(members, async_handler{}, properties) {}

// @clause{context-constructors} @clause{context-given-devices} @clause{context-async-handler}
context::context(const std::vector<device>& members, async_handler handler,
                 const property_list& properties)
    : handle(detail::from_core_t{}, std::make_shared<refsycl::core::context>(
                                        distinct_cores(members), std::move(handler), properties)) {}

// @clause{backend-query-noexcept}
backend context::get_backend() const noexcept { return core_of(*this).platform().id; }

// @clause{context-platform}
platform context::get_platform() const { return detail::to_public(core_of(*this).platform()); }

// @clause{context-platform} @clause{context-info}
std::vector<device> context::get_devices() const {
  std::vector<device> members;
  members.reserve(core_of(*this).devices.size());
  for (auto* member : core_of(*this).devices) members.push_back(detail::to_public(*member));
  return members;
}

const property_list& context::properties() const noexcept { return core_of(*this).properties; }

} // namespace sycl
