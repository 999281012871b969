#include "cuda/context.hpp"

#include <algorithm>

namespace refsycl::backend {
namespace cuda {
namespace {

/// The driver, with all of its GPUs.
class platform final : public interop_platform {
public:
  /// @clause{cuda-platform}
  explicit platform(std::vector<std::string>& remarks) {
    const int number = ask(cu().DriverGetVersion);
    const std::string version =
        "CUDA " + std::to_string(number / 1000) + '.' + std::to_string(number % 1000 / 10);
    properties_ = {"NVIDIA CUDA driver", "NVIDIA Corporation", version, "FULL_PROFILE", {}};
    for (int index = 0, count = ask(cu().DeviceGetCount); index < count; ++index) {
      try {
        devices_.push_back(std::make_unique<device>(ask(cu().DeviceGet, index), version));
      } catch (const sycl::exception& error) {
        remarks.push_back(std::string{"a device is left out: "} + error.what());
      }
    }
  }

  const sycl::detail::platform_properties& properties() const override { return properties_; }

  std::vector<backend::device*> devices() override {
    std::vector<backend::device*> all(devices_.size());
    std::ranges::transform(devices_, all.begin(), &std::unique_ptr<device>::get);
    return all;
  }

  std::unique_ptr<backend::context>
  create_context(std::span<backend::device* const> members) override {
    std::vector<site> sites;
    for (backend::device* member : members) sites.emplace_back(static_cast<device&>(*member));
    return std::make_unique<context>(std::move(sites));
  }

  // @clause{cuda-make-context}
  adopted_context adopt_context(foreign made,
                                std::span<backend::device* const> /*members*/) override {
    auto* const handle = static_cast<context_handle>(checked(made));
    const auto found = std::ranges::find(devices_, device_of(handle), &device::handle);
    if (found == devices_.end()) return {};
    return {std::make_unique<context>(std::vector{site{**found, handle}}), {found->get()}};
  }

private:
  sycl::detail::platform_properties properties_;
  std::vector<std::unique_ptr<device>> devices_;
};

} // namespace
} // namespace cuda

// @clause{cuda-absent}
discovery discover_cuda() {
  discovery found;
  try {
    cuda::cu().Init(0);
    cuda::watch_for_exit();
    auto driver = std::make_unique<cuda::platform>(found.remarks);
    if (!driver->devices().empty()) found.platforms.push_back(std::move(driver));
  } catch (const shared_library::unavailable& error) {
    found.remarks.push_back(std::string{"no CUDA driver: "} + error.what());
  } catch (const sycl::exception& error) {
    found.remarks.push_back(std::string{"the CUDA driver has no GPU to offer: "} + error.what());
  }
  return found;
}

} // namespace refsycl::backend
