#pragma once

// Compiling and linking. Each failure is `errc::build`, with the driver's log.

#include "backend/interop.hpp"
#include "opencl/device.hpp"

namespace refsycl::backend::opencl {

using device_ids = std::span<const cl_device_id>;

struct built_kernel {
  program_handle program;
  kernel_handle kernel;
};

bool is_pocl(cl_device_id id);

/// Builds a device image.
built_kernel build_kernel(cl_context context, const device& target, const kernel_code& code);

program_state state_of(cl_program code, cl_device_id target);

/// Compiles or builds an input program in place.
void translate_input(cl_program code, program_state to, device_ids targets);

/// A new input program with the source or the SPIR-V of another.
program_handle copy_input(cl_context context, cl_program original);

program_handle link(cl_context context, std::span<const cl_program> objects, device_ids targets);

} // namespace refsycl::backend::opencl
