#include "opencl.hpp"

#include "backend/pocl_stack.hpp"
#include "backend/spirv_edit.hpp"
#include "lowering/spirv_needs.hpp"

#include <algorithm>
#include <map>
#include <mutex>

namespace software_driver::opencl {

struct program_state {
  std::shared_ptr<std::remove_pointer_t<cl_program>> handle;
  std::string spirv;
  refsycl::compiler::spirv_needs needs = refsycl::compiler::needs_of_spirv(spirv);
};

struct kernel_state {
  std::shared_ptr<std::remove_pointer_t<cl_kernel>> handle;
  program source;
  std::string name;
  std::map<std::uint32_t, kernel> by_sub_group_size{};
};

namespace {

cl_device_id device = nullptr;
cl_context context = nullptr;
cl_command_queue queue = nullptr;

template <class Item, class Query>
std::vector<Item> list(const Query& query) {
  cl_uint count = 0;
  if (query(0, nullptr, &count) != CL_SUCCESS) return {};
  std::vector<Item> items(count);
  query(count, items.data(), nullptr);
  return items;
}

template <class Query>
std::string bytes_of(const Query& query) {
  std::size_t size = 0;
  if (query(0, nullptr, &size) != CL_SUCCESS) return {};
  std::string bytes(size, '\0');
  query(size, bytes.data(), nullptr);
  return bytes;
}

bool device_is_suitable() {
  return device_text(CL_DEVICE_IL_VERSION).find("SPIR-V") != std::string::npos &&
         (device_info<cl_device_svm_capabilities>(CL_DEVICE_SVM_CAPABILITIES) &
          CL_DEVICE_SVM_FINE_GRAIN_SYSTEM) != 0;
}

cl_int set_argument(cl_kernel code, cl_uint index, const argument& value) {
  if (value.kind == parameter::local) return clSetKernelArg(code, index, value.size, nullptr);
  if (value.kind == parameter::value)
    return clSetKernelArg(code, index, value.size, value.bytes.data());
  void* pointer = nullptr;
  std::memcpy(&pointer, value.bytes.data(), sizeof pointer);
  return clSetKernelArgSVMPointer(code, index, pointer);
}

/// The kernel, with sub-groups of a size that the driver lists. Left alone, PoCL makes a sub-group
/// of each row of a work-group. Null if it cannot be built, or needs a short sub-group, which PoCL
/// gets wrong.
kernel with_listed_sub_groups(const kernel& code, extent local) {
  const std::string& spirv = code->source->spirv;
  const auto& needs = code->source->needs;
  if ((needs.features & bit_of(sycl::detail::code_feature::sub_groups)) == 0) return code;
  const std::size_t work_items = local[0] * local[1] * local[2];
  if (needs.sub_group_size != 0) return work_items % needs.sub_group_size == 0 ? code : nullptr;
  const auto size = refsycl::backend::dividing_sub_group_size(work_items);
  kernel& variant = code->by_sub_group_size[size];
  if (variant) return variant;
  const auto edited =
      refsycl::backend::require_sub_group_size(std::as_bytes(std::span{spirv}), size);
  std::string log;
  if (const program built =
          build({reinterpret_cast<const std::uint8_t*>(edited.data()), edited.size()}, log))
    variant = create_kernel(built, code->name.c_str());
  return variant;
}

} // namespace

bool open() {
  for (auto* platform : list<cl_platform_id>(clGetPlatformIDs)) {
    for (auto* candidate : list<cl_device_id>([&](auto... answer) {
           return clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, answer...);
         })) {
      device = candidate;
      if (!device_is_suitable()) continue;
      context = clCreateContext(nullptr, 1, &device, nullptr, nullptr, nullptr);
      if (context) queue = clCreateCommandQueueWithProperties(context, device, nullptr, nullptr);
      return queue != nullptr;
    }
  }
  return false;
}

std::string device_bytes(cl_device_info query) {
  return bytes_of([&](auto... answer) { return clGetDeviceInfo(device, query, answer...); });
}

program build(std::span<const std::uint8_t> spirv, std::string& log) {
  cl_int error = CL_SUCCESS;
  if (refsycl::backend::stack_use_on_pocl(std::as_bytes(spirv)).largest_group == 0) {
    log = "a work-item needs more private memory than a thread's stack has; raise `ulimit -s`";
    return nullptr;
  }
  // The device may be PoCL's, and the remedies harm no other.
  const auto code = refsycl::backend::with_pocl_remedies(std::as_bytes(spirv));
  // PoCL 7.1 uses strtok in this call, and so may crash if two threads make it at once.
  static std::mutex one_at_a_time;
  std::unique_lock lock{one_at_a_time};
  auto* const handle = clCreateProgramWithIL(context, code.data(), code.size(), &error);
  lock.unlock();
  if (!handle) {
    log = "clCreateProgramWithIL failed with " + std::to_string(error);
    return nullptr;
  }
  const auto built = std::make_shared<program_state>(
      program_state{{handle, clReleaseProgram}, {spirv.begin(), spirv.end()}});
  error = clBuildProgram(handle, 1, &device, "", nullptr, nullptr);
  log = bytes_of([&](auto... answer) {
    return clGetProgramBuildInfo(handle, device, CL_PROGRAM_BUILD_LOG, answer...);
  });
  log.resize(std::min(log.find('\0'), log.size()));
  return error == CL_SUCCESS ? built : nullptr;
}

kernel create_kernel(const program& built, const char* name) {
  auto* const handle = clCreateKernel(built->handle.get(), name, nullptr);
  if (!handle) return nullptr;
  return std::make_shared<kernel_state>(kernel_state{{handle, clReleaseKernel}, built, name});
}

kernel_facts facts_of(const kernel& code) {
  kernel_facts facts;
  const auto ask = [&](cl_kernel_work_group_info query, auto& answer) {
    clGetKernelWorkGroupInfo(code->handle.get(), device, query, sizeof answer, &answer, nullptr);
  };
  ask(CL_KERNEL_WORK_GROUP_SIZE, facts.largest_group);
  ask(CL_KERNEL_COMPILE_WORK_GROUP_SIZE, facts.required_group);
  ask(CL_KERNEL_LOCAL_MEM_SIZE, facts.local_memory);
  ask(CL_KERNEL_PRIVATE_MEM_SIZE, facts.private_memory);
  const auto use =
      refsycl::backend::stack_use_on_pocl(std::as_bytes(std::span{code->source->spirv}));
  facts.private_memory = std::max<std::size_t>(facts.private_memory, use.work_item_bytes);
  facts.largest_group = std::min(facts.largest_group, use.largest_group);
  return facts;
}

cl_int run(const kernel& code, std::span<const argument> arguments, extent global, extent local) {
  const kernel chosen = with_listed_sub_groups(code, local);
  if (!chosen) return CL_INVALID_WORK_GROUP_SIZE;
  for (cl_uint index = 0; index < arguments.size(); ++index)
    if (const auto error = set_argument(chosen->handle.get(), index, arguments[index]))
      return error;
  cl_event done = nullptr;
  if (const auto error = clEnqueueNDRangeKernel(queue, chosen->handle.get(), 3, nullptr,
                                                global.data(), local.data(), 0, nullptr, &done))
    return error;
  // clFinish would not tell that the kernel failed.
  const auto status = clWaitForEvents(1, &done);
  clReleaseEvent(done);
  return status;
}

} // namespace software_driver::opencl
