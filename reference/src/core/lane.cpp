#include "core/lane.hpp"

#include <unordered_map>

namespace refsycl::core {
namespace {

struct lane_registry {
  std::mutex mutex;
  std::unordered_map<const lane*, std::weak_ptr<lane>> lanes;
};

lane_registry& registry() {
  static auto* const instance = new lane_registry;
  return *instance;
}

} // namespace

std::shared_ptr<lane> lane::open(std::shared_ptr<core::context> owner, core::device& target,
                                 bool profiling) {
  auto driver = owner->driver().open_lane(target.driver, profiling);
  return open(std::move(owner), target, std::move(driver));
}

std::shared_ptr<lane> lane::open(std::shared_ptr<core::context> owner, core::device& target,
                                 std::unique_ptr<backend::lane> driver) {
  auto opened = std::make_shared<lane>(std::move(owner), target, std::move(driver));
  const std::scoped_lock lock{registry().mutex};
  registry().lanes.emplace(opened.get(), opened);
  return opened;
}

std::vector<std::shared_ptr<lane>> lane::all() {
  std::vector<std::shared_ptr<lane>> live;
  const std::scoped_lock lock{registry().mutex};
  for (const auto& [address, weak] : registry().lanes)
    if (auto strong = weak.lock()) live.push_back(std::move(strong));
  return live;
}

lane::lane(std::shared_ptr<core::context> owner, core::device& target,
           std::unique_ptr<backend::lane> driver)
    : context(std::move(owner)), device(target), driver_(std::move(driver)) {}

lane::~lane() {
  if (driver_is_gone(device.platform)) std::ignore = driver_.release();
  const std::scoped_lock lock{registry().mutex};
  registry().lanes.erase(this);
}

} // namespace refsycl::core
