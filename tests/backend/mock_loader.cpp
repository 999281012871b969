#include "backend/mock_loader.hpp"

#include <CL/cl.h>

#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <map>
#include <mutex>
#include <set>
#include <span>
#include <string>
#include <string_view>

/// The real loader's function of that name.
#define REAL(NAME) reinterpret_cast<decltype(NAME)*>(dlsym(RTLD_NEXT, #NAME))

namespace {

struct state {
  std::mutex mutex;
  std::map<cl_context, std::map<void*, std::size_t>> allocations;
  std::size_t allocated = 0;
  std::map<cl_kernel, std::set<void*>> declared;
  std::atomic<std::size_t> builds{0};
};

state& known() {
  static auto* const instance = new state;
  return *instance;
}

bool hides(std::string_view feature) {
  const char* const setting = std::getenv("MOCK_OPENCL_HIDE");
  return setting && setting == feature;
}

cl_int answer(const void* value, std::size_t bytes, std::size_t room, void* out,
              std::size_t* out_bytes) {
  if (out && room < bytes) return CL_INVALID_VALUE;
  if (out) std::memcpy(out, value, bytes);
  if (out_bytes) *out_bytes = bytes;
  return CL_SUCCESS;
}

cl_int answer(const std::string& text, std::size_t room, void* out, std::size_t* out_bytes) {
  return answer(text.c_str(), text.size() + 1, room, out, out_bytes);
}

bool has_declared_all(cl_kernel kernel) {
  cl_context context = nullptr;
  REAL(clGetKernelInfo)(kernel, CL_KERNEL_CONTEXT, sizeof(cl_context), &context, nullptr);
  const std::scoped_lock lock{known().mutex};
  return std::ranges::equal(known().declared[kernel], known().allocations[context], {}, {},
                            [](const auto& allocation) { return allocation.first; });
}

} // namespace

mock::faults& mock::injected() {
  static faults instance;
  return instance;
}

std::size_t mock::allocated_bytes() {
  const std::scoped_lock lock{known().mutex};
  return known().allocated;
}

std::size_t mock::builds() { return known().builds; }

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void* out,
                       size_t* out_bytes) {
  if (name == CL_DEVICE_IL_VERSION && hides("il")) return answer("", room, out, out_bytes);
  if (name == CL_DEVICE_EXTENSIONS)
    return answer("cl_khr_int64_base_atomics cl_khr_fp64", room, out, out_bytes);
  if (name == CL_DEVICE_SVM_CAPABILITIES) {
    const cl_bitfield bits = hides("svm") ? 0 : CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
    return answer(&bits, sizeof bits, room, out, out_bytes);
  }
  return REAL(clGetDeviceInfo)(device, name, room, out, out_bytes);
}

void* clSVMAlloc(cl_context context, cl_svm_mem_flags flags, size_t bytes, cl_uint alignment) {
  const std::scoped_lock lock{known().mutex};
  if (flags != CL_MEM_READ_WRITE || known().allocated + bytes > mock::injected().memory_limit)
    return nullptr;
  void* const block = REAL(clSVMAlloc)(context, flags, bytes, alignment);
  if (block) known().allocated += known().allocations[context][block] = bytes;
  return block;
}

void clSVMFree(cl_context context, void* block) {
  {
    const std::scoped_lock lock{known().mutex};
    known().allocated -= known().allocations.at(context).at(block);
    known().allocations[context].erase(block);
  }
  REAL(clSVMFree)(context, block);
}

cl_int clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info name, size_t bytes,
                           const void* value) {
  if (name != CL_KERNEL_EXEC_INFO_SVM_PTRS || bytes == 0) return CL_INVALID_VALUE;
  {
    const std::span pointers{static_cast<void* const*>(value), bytes / sizeof(void*)};
    const std::scoped_lock lock{known().mutex};
    known().declared[kernel] = {pointers.begin(), pointers.end()};
  }
  return REAL(clSetKernelExecInfo)(kernel, name, bytes, value);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, void (*notify)(cl_program, void*), void* data) {
  if (mock::injected().fail_builds) return CL_BUILD_PROGRAM_FAILURE;
  ++known().builds;
  return REAL(clBuildProgram)(program, count, devices, options, notify, data);
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name,
                             size_t room, void* out, size_t* out_bytes) {
  if (name == CL_PROGRAM_BUILD_LOG && mock::injected().fail_builds)
    return answer(mock::build_log, room, out, out_bytes);
  return REAL(clGetProgramBuildInfo)(program, device, name, room, out, out_bytes);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* global, const size_t* local,
                              cl_uint wait_count, const cl_event* waits, cl_event* event) {
  if (const cl_int status = mock::injected().launch_status) return status;
  if (!has_declared_all(kernel)) return CL_INVALID_OPERATION;
  return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local, wait_count,
                                      waits, event);
}
