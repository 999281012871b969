#pragma once

#include "core/program/device_variables.hpp"
#include "core/program/kernel_cache.hpp"
#include "core/system/runtime.hpp"

#include <sycl/property_list.hpp>

#include <atomic>
#include <map>
#include <optional>

namespace refsycl::core {

class channel;

struct usm_allocation {
  std::size_t bytes;
  sycl::usm::alloc kind;
  device* owner; ///< Null for host memory.
};

/// A driver's context, with the USM allocations and the loaded kernels that belong to it.
class context : public std::enable_shared_from_this<context> {
public:
  /// `devices` is not empty, and is of one platform. Unless it is given one, it makes the driver's.
  context(std::vector<device*> devices, sycl::async_handler handler, sycl::property_list properties,
          std::unique_ptr<backend::context> adopted = {});
  context(const context&) = delete;
  context& operator=(const context&) = delete;
  ~context();

  core::platform& platform() const { return devices.front()->platform; }
  backend::context& driver() const { return *driver_; }
  bool contains(const device& candidate) const;

  /// Null if memory is short, or the size is zero or past the device's limit.
  void* allocate(sycl::usm::alloc kind, device* owner, std::size_t bytes, std::size_t alignment);

  /// Device memory for the runtime's own use, which keeps the context alive. It has at least one
  /// byte. Throws `errc::memory_allocation`.
  std::shared_ptr<void> allocate_owned(device& owner, std::size_t bytes, std::size_t alignment);

  void* allocate_usm(const usm_allocation& request, std::size_t alignment);
  /// False if `memory` is not the start of a USM allocation of this context.
  bool free_usm(void* memory);
  /// The USM allocation that contains the address.
  std::optional<usm_allocation> find_usm(const void* address) const;

  /// See `kernel_cache::load`.
  const loaded_kernel& load(const sycl::detail::kernel_record& kernel, device& target,
                            const backend::extent& local = {}) {
    return kernels_.load(*driver_, kernel, target, local);
  }

  /// Loads the kernels of a small program, so that no launch has to. It throws nothing.
  void load_early(device& target);

  /// The channel on which buffers are copied out of a device, apart from every queue's work.
  std::shared_ptr<channel> transfer_channel(device& source);

  const std::vector<device*> devices;
  const sycl::async_handler handler;
  const sycl::property_list properties;
  variable_instances variables;

  /// A zero that kernels of every device of the context can write and the host can read, or null if
  /// there is no such memory. It goes back to the context with its last owner.
  std::shared_ptr<std::uint32_t> borrow_host_flag();

private:
  /// Frees memory once the commands that are in flight have ended: any kernel may refer to it.
  void release(void* memory) noexcept;
  std::vector<std::shared_ptr<channel>> channels() const;

  std::unique_ptr<backend::context> driver_;
  mutable std::mutex mutex_;
  std::map<const void*, usm_allocation, std::greater<>> usm_;
  kernel_cache kernels_;
  std::map<device*, std::weak_ptr<channel>> transfer_channels_;
  std::atomic<std::size_t> pending_releases_{0};
  std::vector<std::uint32_t*> flag_blocks_, spare_flags_;
};

} // namespace refsycl::core
