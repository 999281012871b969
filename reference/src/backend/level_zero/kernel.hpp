#pragma once

#include "level_zero/memory.hpp"

#include <mutex>

namespace refsycl::backend::level_zero {

class kernel final : public backend::kernel {
public:
  /// Builds a SPIR-V image. Throws `errc::build`, with the driver's log.
  kernel(const shared_context& context, device& target, const image& code);

  void* native() const override { return handle_.get(); }
  kernel_limits limits() const override { return limits_; }

  /// A Level Zero kernel carries its arguments and its group size until a launch copies them.
  struct prepared {
    std::unique_lock<std::mutex> lock; ///< Keeps other threads from changing them before that.
    ze_group_count_t groups;
  };

  /// `body` is the first argument: the body itself, or the address of its copy on the device.
  prepared prepare(const launch& work, std::span<const std::byte> body);

  /// A launch keeps a copy of this until it is complete.
  const std::shared_ptr<std::remove_pointer_t<ze_kernel_handle_t>>& handle() const {
    return handle_;
  }

private:
  const device& target_;
  std::shared_ptr<std::remove_pointer_t<ze_kernel_handle_t>> handle_;
  kernel_limits limits_;
  std::mutex mutex_;
};

} // namespace refsycl::backend::level_zero
