#pragma once

#include "opencl/kernel.hpp"

namespace refsycl::backend::opencl {

/// Strided copies on one device. OpenCL has none for pointers, so they are a kernel, which is built
/// at its first use.
class row_copier {
public:
  row_copier(cl_context context, memory& allocations, const device& target)
      : context_(context), memory_(allocations), device_(target) {}

  event_handle copy(cl_command_queue queue, const strided_copy& work, const native_waits& waits);

private:
  void build();

  cl_context context_;
  memory& memory_;
  const device& device_;
  std::mutex building_;
  std::unique_ptr<foreign_kernel> kernel_;
};

} // namespace refsycl::backend::opencl
