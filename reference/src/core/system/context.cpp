#include "core/system/context.hpp"

#include "core/execution/channel.hpp"
#include "core/monitor.hpp"

#include <algorithm>

namespace refsycl::core {

using sycl::detail::clause;

context::context(std::vector<device*> members, sycl::async_handler on_error,
                 sycl::property_list list, std::unique_ptr<backend::context> adopted)
    : devices(std::move(members)), handler(std::move(on_error)), properties(std::move(list)),
      driver_(std::move(adopted)) {
  if (driver_) return;
  std::vector<backend::device*> drivers;
  drivers.reserve(devices.size());
  for (device* member : devices) drivers.push_back(&member->driver);
  driver_ = platform().driver->create_context(drivers);
}

context::~context() {
  if (driver_is_gone(platform())) {
    kernels_.abandon();
    std::ignore = driver_.release();
    return;
  }
  for (const auto& [address, allocation] : usm_) driver_->release(const_cast<void*>(address));
}

bool context::contains(const device& candidate) const {
  return std::ranges::count(devices, &candidate) != 0;
}

void* context::allocate(sycl::usm::alloc kind, device* owner, std::size_t bytes,
                        std::size_t alignment) {
  const device& limiting = owner != nullptr ? *owner : *devices.front();
  const auto limit = limiting.properties().max_mem_alloc_size;
  if (bytes == 0 || bytes > limit || alignment > limit) return nullptr;
  return driver_->allocate(kind, owner != nullptr ? &owner->driver : nullptr, bytes, alignment);
}

std::shared_ptr<void> context::allocate_owned(device& owner, std::size_t bytes,
                                              std::size_t alignment) {
  void* const memory =
      allocate(sycl::usm::alloc::device, &owner, std::max<std::size_t>(bytes, 1), alignment);
  if (memory == nullptr)
    raise(sycl::errc::memory_allocation, clause{"buffer-allocation-failure"},
          "cannot allocate " + std::to_string(bytes) + " bytes on " + owner.properties().name);
  return {memory, [self = shared_from_this()](void* unused) {
            if (!driver_is_gone(self->platform())) self->driver_->release(unused);
          }};
}

void* context::allocate_usm(const usm_allocation& request, std::size_t alignment) {
  void* const memory = allocate(request.kind, request.owner, request.bytes, alignment);
  if (memory != nullptr) {
    if (active_monitor != nullptr) active_monitor->allocated_usm(memory);
    const std::scoped_lock lock{mutex_};
    usm_.emplace(memory, request);
  }
  return memory;
}

bool context::free_usm(void* memory) {
  if (active_monitor != nullptr && !active_monitor->freeing_usm(memory, *driver_)) return true;
  {
    const std::scoped_lock lock{mutex_};
    if (usm_.erase(memory) == 0) return false;
  }
  if (!driver_is_gone(platform())) driver_->release(memory);
  return true;
}

std::optional<usm_allocation> context::find_usm(const void* address) const {
  const std::scoped_lock lock{mutex_};
  const auto below = usm_.lower_bound(address);
  if (below == usm_.end()) return {};
  const auto distance =
      reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(below->first);
  return distance < below->second.bytes ? std::optional{below->second} : std::nullopt;
}

std::shared_ptr<channel> context::transfer_channel(device& source) {
  const std::scoped_lock lock{mutex_};
  auto shared = transfer_channels_[&source].lock();
  if (!shared)
    transfer_channels_[&source] = shared = channel::open(shared_from_this(), source, false);
  return shared;
}

} // namespace refsycl::core
