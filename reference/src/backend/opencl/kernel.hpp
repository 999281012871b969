#pragma once

#include "opencl/memory.hpp"
#include "opencl/program.hpp"

namespace refsycl::backend::opencl {

class kernel : public backend::kernel {
public:
  kernel(kernel_handle object, cl_context context, memory& allocations, const device& target);

  void* native() const override { return kernel_.get(); }
  void* export_native() const override { return kernel_.exported(); }
  kernel_limits limits() const override { return limits_; }

  /// Sets the arguments and enqueues the kernel, as one step: a kernel object has one set of them.
  virtual event_handle launch(cl_command_queue queue, const backend::launch& work,
                              const native_waits& waits) = 0;

protected:
  void set_argument(cl_uint index, std::size_t bytes, const void* value);
  /// A `local` of zeros leaves the choice to the driver.
  event_handle enqueue_grid(cl_command_queue queue, int dimensions, const extent& global,
                            const extent& local, const native_waits& waits);

  kernel_handle kernel_;
  cl_context context_;
  memory& memory_;
  const device& device_;
  kernel_limits limits_;
  extent required_group_; ///< Zeros, unless the code fixes its group size.
};

/// A kernel that was built from a device image.
class sycl_kernel final : public kernel {
public:
  sycl_kernel(const kernel_code& code, built_kernel built, cl_context context, memory& allocations,
              const device& target);

  event_handle launch(cl_command_queue queue, const backend::launch& work,
                      const native_waits& waits) override;

private:
  /// Lowers the limits to what the stack of one of PoCL's threads holds.
  void fit_to_stack(std::span<const std::byte> spirv);
  /// The result holds a large body, and must be kept until the kernel is enqueued.
  buffer_handle set_body(std::span<const std::byte> body);

  program_handle program_; ///< Keeps the handle valid for `program_of`.
  std::mutex mutex_;
  memory::kernel_state state_ = 0;
};

/// A kernel that the program made.
class foreign_kernel final : public kernel {
public:
  using kernel::kernel;
  event_handle launch(cl_command_queue queue, const backend::launch& work,
                      const native_waits& waits) override;
};

} // namespace refsycl::backend::opencl
