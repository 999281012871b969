#include "core/execution/channel.hpp"

#include "core/trace/hooks.hpp"

#include <unordered_map>

namespace refsycl::core {
namespace {

struct channel_registry {
  std::mutex mutex;
  std::unordered_map<const channel*, std::weak_ptr<channel>> channels;
};

channel_registry& open_channels() {
  static auto* const instance = new channel_registry;
  return *instance;
}

} // namespace

std::shared_ptr<channel> channel::open(std::shared_ptr<core::context> owner, core::device& target,
                                       bool profiling) {
  if (trace::is_on() && target.has(sycl::aspect::queue_profiling)) profiling = true;
  auto driver = owner->driver().open_channel(target.driver, profiling);
  auto opened = open(std::move(owner), target, std::move(driver));
  opened->is_timed = profiling;
  return opened;
}

std::shared_ptr<channel> channel::open(std::shared_ptr<core::context> owner, core::device& target,
                                       std::unique_ptr<backend::channel> driver) {
  auto opened = std::make_shared<channel>(std::move(owner), target, std::move(driver));
  const std::scoped_lock lock{open_channels().mutex};
  open_channels().channels.emplace(opened.get(), opened);
  return opened;
}

std::vector<std::shared_ptr<channel>> channel::all() {
  std::vector<std::shared_ptr<channel>> live;
  const std::scoped_lock lock{open_channels().mutex};
  for (const auto& [address, weak] : open_channels().channels)
    if (auto strong = weak.lock()) live.push_back(std::move(strong));
  return live;
}

channel::channel(std::shared_ptr<core::context> owner, core::device& target,
                 std::unique_ptr<backend::channel> driver)
    : context(std::move(owner)), device(target), driver_(std::move(driver)) {}

channel::~channel() {
  if (driver_is_gone(device.platform)) std::ignore = driver_.release();
  const std::scoped_lock lock{open_channels().mutex};
  open_channels().channels.erase(this);
}

task_ptr channel::latest() {
  const std::scoped_lock lock{mutex_};
  return in_flight_.empty() ? nullptr : in_flight_.back();
}

void channel::keep_while_busy(std::shared_ptr<const void> object) {
  const std::scoped_lock lock{mutex_};
  if (!in_flight_.empty() && !is_over(*in_flight_.back()->last_event_))
    in_flight_.back()->work_.resources.push_back(std::move(object));
}

sycl::info::event_command_status poll(backend::event& event) noexcept {
  try {
    return event.poll();
  } catch (...) {
    return sycl::info::event_command_status::complete;
  }
}

} // namespace refsycl::core
