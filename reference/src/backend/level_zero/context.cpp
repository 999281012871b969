#include "level_zero/context.hpp"

#include "level_zero/channel.hpp"
#include "level_zero/kernel.hpp"

#include <algorithm>

namespace refsycl::backend::level_zero {

std::vector<ze_device_handle_t> handles_of(std::span<backend::device* const> devices) {
  std::vector<ze_device_handle_t> handles;
  for (auto* each : devices) handles.push_back(static_cast<device*>(each)->handle());
  return handles;
}

context::context(shared_context handle, std::span<backend::device* const> devices)
    : handle_(std::move(handle)),
      plain_events_(std::make_shared<event_pool>(handle_, handles_of(devices), false)),
      timed_events_(std::make_shared<event_pool>(handle_, handles_of(devices), true)) {
  for (auto* each : devices) devices_.push_back(static_cast<device*>(each));
}

void* context::allocate(sycl::usm::alloc kind, backend::device* owner, std::size_t bytes,
                        std::size_t alignment) {
  return level_zero::allocate(handle_.get(), kind, static_cast<device*>(owner), bytes, alignment);
}

// @clause{usm-free}
std::shared_ptr<void> context::release(void* memory) noexcept {
  return {memory, [owner = handle_, scratch = scratch_.take_large()](void* unused) {
            level_zero::release(owner.get(), unused);
          }};
}

std::unique_ptr<backend::kernel> context::load(backend::device& target, const kernel_code& code) {
  return std::make_unique<kernel>(handle_, static_cast<device&>(target), code);
}

std::unique_ptr<backend::channel> context::open_channel(backend::device& target, bool profiling) {
  return std::make_unique<channel>(*this, static_cast<device&>(target), profiling);
}

ze_memory_type_t context::type_of(const void* memory, ze_device_handle_t* owner) const {
  auto found =
      blank<ze_memory_allocation_properties_t>(ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES);
  ze().MemGetAllocProperties(handle_.get(), memory, &found, owner);
  return found.type;
}

device* context::unreachable_owner(const device& user, const void* memory) const {
  if (devices_.size() == 1) return nullptr;
  ze_device_handle_t owner = nullptr;
  const auto type = type_of(memory, &owner);
  const auto known = std::ranges::find(devices_, owner, &device::handle);
  if (known == devices_.end() || *known == &user) return nullptr;

  // Peer access is defined for device memory. Shared memory belongs to its device and the host.
  ze_bool_t reachable = 0;
  if (type == ZE_MEMORY_TYPE_DEVICE) ze().DeviceCanAccessPeer(user.handle(), owner, &reachable);
  return reachable != 0 ? nullptr : *known;
}

} // namespace refsycl::backend::level_zero
