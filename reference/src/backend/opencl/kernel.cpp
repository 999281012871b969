#include "opencl/kernel.hpp"

#include "backend/group_size.hpp"
#include "backend/pocl_stack.hpp"

#include <algorithm>

namespace refsycl::backend::opencl {

kernel::kernel(kernel_handle object, cl_context context, memory& allocations, const device& target)
    : kernel_(std::move(object)), context_(context), memory_(allocations), device_(target) {
  const auto read = [&]<class T>(T& member, cl_kernel_work_group_info name) {
    member = query<T>(cl().GetKernelWorkGroupInfo, kernel_.get(), target.id(), name);
  };
  read(limits_.work_group_size, CL_KERNEL_WORK_GROUP_SIZE);
  read(limits_.preferred_work_group_size_multiple, CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE);
  read(limits_.private_memory, CL_KERNEL_PRIVATE_MEM_SIZE);
  read(limits_.local_memory, CL_KERNEL_LOCAL_MEM_SIZE);
  read(required_group_, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
}

void kernel::set_argument(cl_uint index, std::size_t bytes, const void* value) {
  const cl_int status = cl().SetKernelArg(kernel_.get(), index, bytes, value);
  if (status != CL_SUCCESS) fail(status, "clSetKernelArg for argument " + std::to_string(index));
}

event_handle kernel::enqueue_grid(cl_command_queue queue, int dimensions, const extent& global,
                                  const extent& local, const native_waits& waits) {
  cl_event event = nullptr;
  const cl_int status = cl().EnqueueNDRangeKernel(
      queue, kernel_.get(), static_cast<cl_uint>(dimensions), nullptr, global.data(),
      local[0] != 0 ? local.data() : nullptr, waits.size(), waits.data(), &event);
  // No query gives the limit on private memory, and NVIDIA's driver says only this when it is
  // passed.
  if (status == CL_OUT_OF_RESOURCES)
    fail(status, "clEnqueueNDRangeKernel", {},
         "The kernel's registers, local memory or private memory may not fit the device. A "
         "work-item takes " +
             std::to_string(limits_.private_memory) + " bytes of private memory.");
  check(status, "clEnqueueNDRangeKernel");
  return event_handle{event};
}

sycl_kernel::sycl_kernel(const kernel_code& code, built_kernel built, cl_context context,
                         memory& allocations, const device& target)
    : kernel(std::move(built.kernel), context, allocations, target),
      program_(std::move(built.program)) {
  if (code.format == code_format::spirv && is_pocl(target.id()) &&
      target.properties().device_type == sycl::info::device_type::cpu)
    fit_to_stack(code.code);
  if (code.format != code_format::ptx) return;
  if (limits_.local_memory != 0) --limits_.local_memory; // The device has set this byte aside.
  // NVIDIA's driver answers 256 for every kernel. Our PTX states the size that it must fit.
  if (const auto& [x, y, z] = code.traits.required_work_group_size; x != 0)
    limits_.work_group_size = x * y * z;
  else if (code.record->form == sycl::detail::kernel_form::nd_range)
    limits_.work_group_size = target.properties().max_work_group_size;
}

void sycl_kernel::fit_to_stack(std::span<const std::byte> spirv) {
  const pocl_stack_use use = stack_use_on_pocl(spirv);
  if (use.largest_group == 0)
    raise(sycl::errc::memory_allocation, sycl::detail::clause{"backend-private-memory"},
          "a work-item needs " + std::to_string(use.work_item_bytes) +
              " bytes of private memory, and PoCL's threads have stacks of " +
              std::to_string(use.stack_bytes) + "; raise `ulimit -s`");
  limits_.private_memory = std::max(limits_.private_memory, use.work_item_bytes);
  limits_.work_group_size = std::min(limits_.work_group_size, use.largest_group);
}

// @clause{kernel-argument-any-size}
buffer_handle sycl_kernel::set_body(std::span<const std::byte> body) {
  if (body.size() <= largest_body_by_value) {
    set_argument(0, body.size(), body.data());
    return {};
  }
  auto copy = create<buffer_handle>("clCreateBuffer", cl().CreateBuffer, context_,
                                    CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, body.size(),
                                    const_cast<std::byte*>(body.data()));
  auto* const object = copy.get();
  set_argument(0, sizeof(cl_mem), &object);
  return copy;
}

event_handle sycl_kernel::launch(cl_command_queue queue, const backend::launch& work,
                                 const native_waits& waits) {
  const grid shape = cover(work, device_.properties(), limits_);
  const std::scoped_lock lock{mutex_};
  const buffer_handle body = set_body(work.arguments);
  set_argument(1, work.local_memory, nullptr);
  const auto submit = [&] {
    return enqueue_grid(queue, work.dimensions, shape.global, shape.local, waits);
  };
  return memory_.launch(queue, kernel_.get(), state_, std::cref(submit));
}

// @clause{opencl-preset-arguments} @clause{opencl-kernel-range}
event_handle foreign_kernel::launch(cl_command_queue queue, const backend::launch& work,
                                    const native_waits& waits) {
  // @clause{opencl-kernel-nd-range}
  const auto submit = [&] {
    return enqueue_grid(queue, work.dimensions, work.global,
                        work.local[0] != 0 ? work.local : required_group_, waits);
  };
  // One lock for all, since a kernel object may have been adopted any number of times.
  static constinit std::mutex mutex;
  const std::scoped_lock lock{mutex};
  // A program that set every argument itself has also declared the memory behind them.
  if (work.explicit_arguments.empty()) return submit();

  // @clause{opencl-set-arg}
  for (const auto& [what, index, data, bytes] : work.explicit_arguments) {
    if (what == explicit_argument::kind::pointer && !data)
      set_argument(index, sizeof(cl_mem), nullptr);
    else if (what == explicit_argument::kind::pointer)
      memory_.set_argument(kernel_.get(), index, data);
    else
      set_argument(index, bytes, what == explicit_argument::kind::value ? data : nullptr);
  }
  memory::kernel_state unknown = 0;
  return memory_.launch(queue, kernel_.get(), unknown, std::cref(submit));
}

} // namespace refsycl::backend::opencl
