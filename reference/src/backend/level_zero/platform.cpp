#include "level_zero/context.hpp"

namespace refsycl::backend {
namespace level_zero {
namespace {

/// The first version with everything that the back end calls.
constexpr auto oldest_api = ZE_API_VERSION_1_2;

driver_facts facts_of(ze_driver_handle_t driver) {
  ze_api_version_t version{};
  ze().DriverGetApiVersion(driver, &version);
  driver_facts facts;
  facts.api_version =
      std::to_string(ZE_MAJOR_VERSION(version)) + '.' + std::to_string(ZE_MINOR_VERSION(version));
  if (version < oldest_api)
    throw sycl::exception{sycl::errc::platform,
                          "its API is " + facts.api_version + ", not 1.2 or later"};

  auto properties = blank<ze_driver_properties_t>(ZE_STRUCTURE_TYPE_DRIVER_PROPERTIES);
  ze().DriverGetProperties(driver, &properties);
  facts.driver_version = std::to_string(properties.driverVersion);
  for (const auto& extension :
       enumerate(ze_driver_extension_properties_t{}, ze().DriverGetExtensionProperties, driver))
    facts.extensions.emplace_back(extension.name);
  return facts;
}

/// A Level Zero driver.
class platform final : public interop_platform {
public:
  /// Throws if the driver has no device that can run kernels.
  platform(ze_driver_handle_t driver, std::vector<std::string>& remarks) : driver_(driver) {
    const auto facts = facts_of(driver);
    for (auto* handle : enumerate(ze_device_handle_t{}, ze().DeviceGet, driver)) {
      try {
        devices_.push_back(std::make_unique<device>(handle, facts));
      } catch (const sycl::exception& error) {
        remarks.push_back(std::string{"a device is left out: "} + error.what());
      }
    }
    if (devices_.empty()) throw sycl::exception{sycl::errc::platform, "it has no usable device"};
    properties_ = {"Level Zero", devices_.front()->properties().vendor, facts.api_version,
                   "FULL_PROFILE", facts.extensions};
  }

  // @clause{level-zero-native-platform}
  void* native() const override { return driver_; }
  const sycl::detail::platform_properties& properties() const override { return properties_; }

  std::vector<backend::device*> devices() override {
    std::vector<backend::device*> all;
    all.reserve(devices_.size());
    for (const auto& each : devices_) all.push_back(each.get());
    return all;
  }

  std::unique_ptr<backend::context>
  create_context(std::span<backend::device* const> devices) override {
    const auto description = blank<ze_context_desc_t>(ZE_STRUCTURE_TYPE_CONTEXT_DESC);
    auto handles = handles_of(devices);
    return std::make_unique<context>(
        create<owned<ze_context_handle_t, &api::ContextDestroy>>(
            ze().ContextCreateEx, driver_, &description, handles.size(), handles.data()),
        devices);
  }

  /// Level Zero cannot say which driver or devices a context has, so the program must.
  adopted_context adopt_context(foreign made, std::span<backend::device* const> devices) override {
    if (devices.empty())
      raise(sycl::errc::invalid, sycl::detail::clause{"level-zero-context-devices"},
            "the devices of a Level Zero context must be named");
    // @clause{level-zero-make-context}
    return {
        std::make_unique<context>(
            adopt<ze_context_handle_t, &api::ContextDestroy>(checked(made), made.owned), devices),
        {devices.begin(), devices.end()}};
  }

private:
  ze_driver_handle_t driver_;
  sycl::detail::platform_properties properties_;
  std::vector<std::unique_ptr<device>> devices_;
};

void find_platforms(discovery& found) {
  ze().Init(0);
  watch_for_exit();
  const auto drivers = enumerate(ze_driver_handle_t{}, ze().DriverGet);
  // @clause{backend-absent}
  if (drivers.empty()) found.remarks.emplace_back("the Level Zero loader found no driver");
  for (auto* driver : drivers) {
    try {
      auto candidate = std::make_unique<platform>(driver, found.remarks);
      if (!candidate->devices().empty()) found.platforms.push_back(std::move(candidate));
    } catch (const sycl::exception& error) {
      found.remarks.push_back(std::string{"a driver is left out: "} + error.what());
    }
  }
}

} // namespace
} // namespace level_zero

discovery discover_level_zero() {
  discovery found;
  try {
    level_zero::find_platforms(found);
  } catch (const shared_library::unavailable& error) {
    // @clause{backend-absent}
    found.remarks.push_back(std::string{"no Level Zero loader: "} + error.what());
  } catch (const sycl::exception& error) {
    found.remarks.push_back(std::string{"the Level Zero loader found no driver: "} + error.what());
  }
  return found;
}

} // namespace refsycl::backend
