#pragma once

#include "backend/group_size.hpp"
#include "opencl/memory.hpp"

namespace refsycl::backend::opencl {

/// The driver's logs for `devices`, one after the other.
std::string build_log(cl_program program, std::span<const cl_device_id> devices);

/// Builds a device image. Throws `errc::build`.
kernel_handle build_kernel(cl_context context, const device& target, const image& code);

class kernel final : public backend::kernel {
public:
  kernel(kernel_handle object, cl_context context, memory& allocations, const device& target);

  void* native() const override { return kernel_.get(); }
  kernel_limits limits() const override { return limits_; }

  /// Sets the arguments and enqueues the kernel, as one step: a kernel object has one set of them.
  event_handle launch(cl_command_queue queue, const backend::launch& work,
                      const native_waits& waits);

private:
  grid grid_of(const backend::launch& work) const;
  /// The result holds a large body, and must be kept until the kernel is enqueued.
  buffer_handle set_body(const backend::launch& work);

  kernel_handle kernel_;
  cl_context context_;
  memory& memory_;
  const device& device_;
  kernel_limits limits_;
  extent required_group_; ///< Zeros, unless the code fixes its group size.

  std::mutex mutex_;
  memory::kernel_state state_ = 0;
};

} // namespace refsycl::backend::opencl
