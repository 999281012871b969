#include "opencl/kernel.hpp"

namespace refsycl::backend::opencl {

std::string build_log(cl_program program, std::span<const cl_device_id> devices) {
  std::string log;
  for (auto* const id : devices)
    log += query_optional<std::string>(cl().GetProgramBuildInfo, program, id, CL_PROGRAM_BUILD_LOG);
  return log;
}

kernel_handle build_kernel(cl_context context, const device& target, const image& code) {
  auto* const id = target.id();
  const auto* bytes = reinterpret_cast<const unsigned char*>(code.code.data());
  const std::size_t size = code.code.size();
  program_handle program;
  cl_int status = CL_SUCCESS;
  const auto check_step = [&](const char* call) {
    if (status == CL_SUCCESS) return;
    fail(status, std::string{call} + " for kernel " + code.entry_point, sycl::errc::build,
         program.get() ? build_log(program.get(), {&id, 1}) : "");
  };

  if (code.format == image_format::spirv) {
    program = program_handle{cl().CreateProgramWithIL(context, bytes, size, &status)};
    check_step("clCreateProgramWithIL");
  } else {
    program = program_handle{
        cl().CreateProgramWithBinary(context, 1, &id, &size, &bytes, nullptr, &status)};
    check_step("clCreateProgramWithBinary");
  }
  status = cl().BuildProgram(program.get(), 1, &id, "", nullptr, nullptr);
  check_step("clBuildProgram");
  kernel_handle result{cl().CreateKernel(program.get(), code.entry_point, &status)};
  check_step("clCreateKernel");
  return result;
}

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

grid kernel::grid_of(const backend::launch& work) const {
  if (work.local[0] != 0) return {work.global, work.local};
  if (required_group_[0] == 0) return cover_range(work.global, device_.properties(), limits_);
  grid result{work.global, required_group_};
  for (std::size_t axis = 0; axis < 3; ++axis)
    result.global[axis] = ((work.global[axis] - 1) / result.local[axis] + 1) * result.local[axis];
  return result;
}

buffer_handle kernel::set_body(const backend::launch& work) {
  const auto set = [&](cl_uint index, std::size_t bytes, const void* value) {
    check(cl().SetKernelArg(kernel_.get(), index, bytes, value), "clSetKernelArg");
  };
  set(1, work.local_memory, nullptr);
  if (work.arguments.size() <= largest_body_by_value) {
    set(0, work.arguments.size(), work.arguments.data());
    return {};
  }
  auto body = create<buffer_handle>("clCreateBuffer", cl().CreateBuffer, context_,
                                    CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, work.arguments.size(),
                                    const_cast<std::byte*>(work.arguments.data()));
  auto* const object = body.get();
  set(0, sizeof(cl_mem), &object);
  return body;
}

event_handle kernel::launch(cl_command_queue queue, const backend::launch& work,
                            const native_waits& waits) {
  const grid shape = grid_of(work);
  const std::scoped_lock lock{mutex_};
  const buffer_handle body = set_body(work);
  const auto submit = [&] {
    return enqueue("clEnqueueNDRangeKernel", cl().EnqueueNDRangeKernel, queue, kernel_.get(),
                   static_cast<cl_uint>(work.dimensions), nullptr, shape.global.data(),
                   shape.local.data(), waits.size(), waits.data());
  };
  return memory_.launch(queue, kernel_.get(), state_, std::cref(submit));
}

} // namespace refsycl::backend::opencl
