#include "core/system/context.hpp"

#include "core/execution/channel.hpp"
#include "core/execution/waiting.hpp"
#include "core/observer.hpp"
#include "core/policy.hpp"
#include "core/program/kernel_registry.hpp"

#include <algorithm>

namespace refsycl::core {

using sycl::detail::clause;

// @clause{model-context} @clause{model-resources}
context::context(std::vector<device*> members, sycl::async_handler on_error,
                 sycl::property_list list, std::unique_ptr<backend::context> adopted)
    : devices(std::move(members)), handler(std::move(on_error)), properties(std::move(list)),
      driver_(std::move(adopted)) {
  // @clause{opencl-make-context}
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
  variables.release(*driver_);
  for (std::uint32_t* block : flag_blocks_) driver_->release(block);
}

bool context::contains(const device& candidate) const {
  return std::ranges::count(devices, &candidate) != 0;
}

void* context::allocate(sycl::usm::alloc kind, device* owner, std::size_t bytes,
                        std::size_t alignment) {
  const device& limiting = owner != nullptr ? *owner : *devices.front();
  const auto limit = limiting.properties().max_mem_alloc_size;
  // @clause{usm-size-limit} @clause{usm-zero-size} @clause{usm-zero-size-null}
  if (bytes == 0 || bytes > limit || alignment > limit) return nullptr;
  const auto ask_driver = [&] {
    return driver_->allocate(kind, owner != nullptr ? &owner->driver : nullptr, bytes, alignment);
  };
  const bool may_gain_room = pending_releases_ != 0;
  // @clause{usm-exhausted}
  if (void* const memory = ask_driver(); memory != nullptr || !may_gain_room) return memory;
  for (const auto& busy : channels())
    if (const task_ptr latest = busy->latest()) wait(latest);
  return ask_driver();
}

std::vector<std::shared_ptr<channel>> context::channels() const {
  auto own = channel::all();
  std::erase_if(own, [this](const auto& next) { return next->context.get() != this; });
  return own;
}

// @clause{backend-free-while-busy}
void context::release(void* memory) noexcept {
  if (driver_is_gone(platform())) return;
  auto block = driver_->release(memory);
  if (!block) return;
  // @clause{usm-free}
  ++pending_releases_;
  const std::shared_ptr<void> pending{nullptr, [this, block = std::move(block)](void*) mutable {
                                        block = nullptr;
                                        --pending_releases_;
                                      }};
  // @clause{usm-free-does-not-wait}
  for (const auto& busy : channels()) busy->keep_while_busy(pending);
}

std::shared_ptr<std::uint32_t> context::borrow_host_flag() {
  constexpr std::size_t block_size = 1024;
  const auto has_host_memory = [](const device* member) {
    return member->has(sycl::aspect::usm_host_allocations);
  };
  const std::scoped_lock lock{mutex_};
  if (spare_flags_.empty()) {
    if (!std::ranges::all_of(devices, has_host_memory)) return nullptr;
    auto* const block = static_cast<std::uint32_t*>(
        driver_->allocate(sycl::usm::alloc::host, nullptr, block_size * sizeof(std::uint32_t),
                          alignof(std::uint32_t)));
    if (block == nullptr) return nullptr;
    flag_blocks_.push_back(block);
    for (std::uint32_t& flag : std::span{block, block_size}) spare_flags_.push_back(&flag);
  }
  std::uint32_t* const flag = spare_flags_.back();
  spare_flags_.pop_back();
  *flag = 0;
  return {flag, [self = shared_from_this()](std::uint32_t* unused) {
            const std::scoped_lock returning{self->mutex_};
            self->spare_flags_.push_back(unused);
          }};
}

// @clause{backend-out-of-memory}
std::shared_ptr<void> context::allocate_owned(device& owner, std::size_t bytes,
                                              std::size_t alignment) {
  void* const memory =
      allocate(sycl::usm::alloc::device, &owner, std::max<std::size_t>(bytes, 1), alignment);
  if (memory == nullptr)
    raise(sycl::errc::memory_allocation, clause{"buffer-allocation-failure"},
          "cannot allocate " + std::to_string(bytes) + " bytes on " + owner.properties().name);
  return {memory, [self = shared_from_this()](void* unused) { self->release(unused); }};
}

// @clause{model-usm-bound}
void* context::allocate_usm(const usm_allocation& request, std::size_t alignment) {
  void* const memory = allocate(request.kind, request.owner, request.bytes, alignment);
  if (memory != nullptr) {
    the_observer().allocated_usm(memory);
    const std::scoped_lock lock{mutex_};
    usm_.emplace(memory, request);
  }
  return memory;
}

// @clause{usm-free} @clause{usm-free-synchronizes}
bool context::free_usm(void* memory) {
  // @clause{usm-free-invalid}
  if (!the_policy().allows_free(memory, *driver_)) return true;
  {
    const std::scoped_lock lock{mutex_};
    if (usm_.erase(memory) == 0) return false;
  }
  release(memory);
  return true;
}

// @clause{usm-pointer-type} @clause{usm-pointer-type-unknown}
std::optional<usm_allocation> context::find_usm(const void* address) const {
  const std::scoped_lock lock{mutex_};
  const auto below = usm_.lower_bound(address);
  if (below == usm_.end()) return {};
  const auto distance =
      reinterpret_cast<std::uintptr_t>(address) - reinterpret_cast<std::uintptr_t>(below->first);
  return distance < below->second.bytes ? std::optional{below->second} : std::nullopt;
}

// @clause{cuda-early-loading}
void context::load_early(device& target) {
  constexpr std::size_t most_kernels = 64;
  constexpr std::uint64_t most_nanoseconds = 500'000'000;
  if (target.has_loaded_early.exchange(true)) return;
  const auto kernels = registered_kernels();
  if (kernels.size() > most_kernels) return;
  const std::uint64_t start = now();
  for (const auto* kernel : kernels) try {
      if (now() - start < most_nanoseconds) load(*kernel, target);
    } catch (const sycl::exception&) { // NOLINT(bugprone-empty-catch): `submit` meets it again
    }
}

std::shared_ptr<channel> context::transfer_channel(device& source) {
  const std::scoped_lock lock{mutex_};
  auto shared = transfer_channels_[&source].lock();
  if (!shared)
    transfer_channels_[&source] = shared = channel::open(shared_from_this(), source, false);
  return shared;
}

} // namespace refsycl::core
