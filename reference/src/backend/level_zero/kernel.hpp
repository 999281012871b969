#pragma once

#include "backend/interop.hpp"
#include "level_zero/memory.hpp"

#include <mutex>

namespace refsycl::backend::level_zero {

/// A module. Level Zero makes them executable at once.
class program final : public backend::program {
public:
  explicit program(shared<ze_module_handle_t> handle) : handle_(std::move(handle)) {}

  void* native() const override { return handle_.get(); }

private:
  shared<ze_module_handle_t> handle_;
};

class kernel final : public backend::kernel {
public:
  /// Builds a SPIR-V image. Throws `errc::build`, with the driver's log.
  kernel(const shared_context& context, const device& target, const kernel_code& code);
  /// A kernel of the program's, which keeps it and its module.
  kernel(ze_kernel_handle_t handle, const device& target);

  void* native() const override { return handle_.get(); }
  kernel_limits limits() const override { return limits_; }

  /// A Level Zero kernel carries its arguments and its group size until a launch copies them.
  struct prepared {
    std::unique_lock<std::mutex> lock; ///< Keeps other threads from changing them before that.
    ze_group_count_t groups;
  };

  /// `body` is a SYCL kernel's first argument: the body, or the address of its copy on the device.
  prepared prepare(const launch& work, std::span<const std::byte> body);

  /// A launch keeps a copy of this until it is complete.
  const shared<ze_kernel_handle_t>& handle() const { return handle_; }
  /// Null for a kernel of the program's: Level Zero has no query for it.
  const shared<ze_module_handle_t>& module() const { return module_; }
  std::size_t argument_count() const { return argument_count_; }

private:
  void read_properties();
  extent exact_group_size(const extent& global) const;
  void set_argument(const explicit_argument& argument);

  const device& target_;
  shared<ze_module_handle_t> module_;
  shared<ze_kernel_handle_t> handle_;
  kernel_limits limits_;
  extent required_group_size_{}; ///< Zero if the code asks for none.
  std::size_t argument_count_ = 0;
  std::mutex mutex_;
};

} // namespace refsycl::backend::level_zero
