#include "backend/mock_loader.hpp"

#include <CL/cl.h>
#include <CL/cl_ext.h>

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
  std::map<cl_kernel, std::set<cl_kernel_exec_info>> indirect_kinds;
  std::map<std::string, void*> extension_functions; ///< The real driver's.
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

bool is_second(cl_device_id device) {
  cl_platform_id platform = nullptr;
  REAL(clGetDeviceInfo)(device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
                        static_cast<void*>(&platform), nullptr);
  cl_device_id first_two[2] = {};
  REAL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 2, first_two, nullptr);
  return first_two[1] == device;
}

bool has_declared_all(cl_kernel kernel) {
  cl_context context = nullptr;
  REAL(clGetKernelInfo)(kernel, CL_KERNEL_CONTEXT, sizeof(cl_context), &context, nullptr);
  const std::scoped_lock lock{known().mutex};
  if (hides("nothing")) return known().indirect_kinds[kernel].size() == 3;
  return std::ranges::equal(known().declared[kernel], known().allocations[context], {}, {},
                            [](const auto& allocation) { return allocation.first; });
}

bool requires_group_size(cl_command_queue queue, cl_kernel kernel) {
  cl_device_id device = nullptr;
  REAL(clGetCommandQueueInfo)(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id),
                              static_cast<void*>(&device), nullptr);
  std::size_t sizes[3] = {};
  REAL(clGetKernelWorkGroupInfo)(kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof sizes,
                                 sizes, nullptr);
  return sizes[0] != 0;
}

/// Calls `allocate` unless a fault is in the way, and keeps count of the block.
template <class Function>
void* allocate_unified(cl_context context, std::size_t bytes, cl_int fault, cl_int* status,
                       Function allocate) {
  const std::scoped_lock lock{known().mutex};
  *status = known().allocated + bytes > mock::injected().memory_limit ? CL_OUT_OF_RESOURCES : fault;
  void* const block = *status == CL_SUCCESS ? allocate() : nullptr;
  if (block) known().allocated += known().allocations[context][block] = bytes;
  return block;
}

/// The real driver's function of that name. The mutex must be held.
#define REAL_EXTENSION(NAME) reinterpret_cast<NAME##_fn>(known().extension_functions.at(#NAME))

void* allocate_host(cl_context context, const cl_mem_properties_intel* options, size_t bytes,
                    cl_uint alignment, cl_int* status) {
  return allocate_unified(context, bytes, mock::injected().host_status, status, [&] {
    return REAL_EXTENSION(clHostMemAllocINTEL)(context, options, bytes, alignment, status);
  });
}

void* allocate_device(cl_context context, cl_device_id device,
                      const cl_mem_properties_intel* options, size_t bytes, cl_uint alignment,
                      cl_int* status) {
  return allocate_unified(context, bytes, mock::injected().device_status, status, [&] {
    return REAL_EXTENSION(clDeviceMemAllocINTEL)(context, device, options, bytes, alignment,
                                                 status);
  });
}

void* allocate_shared(cl_context context, cl_device_id device,
                      const cl_mem_properties_intel* options, size_t bytes, cl_uint alignment,
                      cl_int* status) {
  return allocate_unified(context, bytes, mock::injected().shared_status, status, [&] {
    return REAL_EXTENSION(clSharedMemAllocINTEL)(context, device, options, bytes, alignment,
                                                 status);
  });
}

cl_int free_unified(cl_context context, void* block) {
  std::unique_lock lock{known().mutex};
  known().allocated -= known().allocations.at(context).extract(block).mapped();
  const auto real_free = REAL_EXTENSION(clMemFreeINTEL);
  lock.unlock();
  return real_free(context, block);
}

cl_platform_id own_platform() { return reinterpret_cast<cl_platform_id>(&known()); }

bool imagines() { return !mock::imaginary_devices().empty(); }

cl_int describe(const mock::imaginary_device& device, cl_device_info name, std::size_t room,
                void* out, std::size_t* out_bytes) {
  if (const auto found = device.answers.find(name); found != device.answers.end())
    return answer(found->second.data(), found->second.size(), room, out, out_bytes);
  const cl_ulong echo = name;
  if (!device.echoes || !out || room > sizeof echo) return CL_INVALID_VALUE;
  return answer(&echo, room, room, out, out_bytes);
}

} // namespace

std::vector<mock::imaginary_device>& mock::imaginary_devices() {
  static auto* const instance = new std::vector<imaginary_device>;
  return *instance;
}

mock::faults& mock::injected() {
  static faults instance;
  return instance;
}

std::size_t mock::allocated_bytes() {
  const std::scoped_lock lock{known().mutex};
  return known().allocated;
}

std::size_t mock::builds() { return known().builds; }

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* out, cl_uint* count) {
  if (hides("platforms")) return CL_OUT_OF_HOST_MEMORY;
  if (!imagines() && std::getenv("MOCK_OPENCL_EMPTY_PLATFORM") == nullptr)
    return REAL(clGetPlatformIDs)(room, out, count);
  cl_uint real = 0;
  if (!imagines())
    REAL(clGetPlatformIDs)(room > 1 ? room - 1 : 0, room > 1 ? out + 1 : nullptr, &real);
  if (out) *out = own_platform();
  if (count) *count = 1 + real;
  return CL_SUCCESS;
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t room, void* out,
                         size_t* out_bytes) {
  if (hides("platform-info")) return CL_OUT_OF_HOST_MEMORY;
  if (!imagines() && platform != own_platform())
    return REAL(clGetPlatformInfo)(platform, name, room, out, out_bytes);
  // A device that names no platform passes for NVIDIA's, if it gives a compute capability.
  if (name == CL_PLATFORM_NAME && platform == nullptr)
    return answer("NVIDIA CUDA", room, out, out_bytes);
  const std::map<cl_platform_info, std::string> texts{{CL_PLATFORM_NAME, "Imagined"},
                                                      {CL_PLATFORM_VENDOR, "Nobody"},
                                                      {CL_PLATFORM_VERSION, "OpenCL 3.0 mock"}};
  return answer(texts.contains(name) ? texts.at(name) : "", room, out, out_bytes);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* out,
                      cl_uint* count) {
  if (platform != own_platform()) return REAL(clGetDeviceIDs)(platform, type, room, out, count);
  cl_uint found = 0;
  for (mock::imaginary_device& device : mock::imaginary_devices())
    if (type != CL_DEVICE_TYPE_DEFAULT || device.is_default) {
      if (found < room) out[found] = reinterpret_cast<cl_device_id>(&device);
      ++found;
    }
  if (count) *count = found;
  return found == 0 ? CL_DEVICE_NOT_FOUND : CL_SUCCESS;
}

cl_int clRetainDevice(cl_device_id device) {
  return imagines() ? CL_SUCCESS : REAL(clRetainDevice)(device);
}

cl_int clReleaseDevice(cl_device_id device) {
  return imagines() ? CL_SUCCESS : REAL(clReleaseDevice)(device);
}

cl_context clCreateContext(const cl_context_properties* options, cl_uint count,
                           const cl_device_id* devices,
                           void (*notify)(const char*, const void*, size_t, void*), void* data,
                           cl_int* status) {
  if (!imagines()) return REAL(clCreateContext)(options, count, devices, notify, data, status);
  *status = CL_SUCCESS;
  return reinterpret_cast<cl_context>(&known());
}

cl_int clReleaseContext(cl_context context) {
  return imagines() ? CL_SUCCESS : REAL(clReleaseContext)(context);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void* out,
                       size_t* out_bytes) {
  if (imagines())
    return describe(*reinterpret_cast<mock::imaginary_device*>(device), name, room, out, out_bytes);
  if (name == CL_DEVICE_IL_VERSION && (hides("il") || (hides("second-il") && is_second(device))))
    return answer("", room, out, out_bytes);
  if (name == CL_DEVICE_QUEUE_PROPERTIES && hides("profiling")) {
    const cl_bitfield none = 0;
    return answer(&none, sizeof none, room, out, out_bytes);
  }
  if (name == CL_DEVICE_EXTENSIONS && !hides("nothing"))
    return answer("cl_khr_int64_base_atomics cl_khr_fp64", room, out, out_bytes);
  if (name == CL_DEVICE_SVM_CAPABILITIES) {
    const cl_bitfield bits = hides("svm") ? 0 : CL_DEVICE_SVM_COARSE_GRAIN_BUFFER;
    return answer(&bits, sizeof bits, room, out, out_bytes);
  }
  return REAL(clGetDeviceInfo)(device, name, room, out, out_bytes);
}

void* clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char* name) {
  void* const real = REAL(clGetExtensionFunctionAddressForPlatform)(platform, name);
  const std::map<std::string_view, void*> own{
      {"clHostMemAllocINTEL", reinterpret_cast<void*>(allocate_host)},
      {"clDeviceMemAllocINTEL", reinterpret_cast<void*>(allocate_device)},
      {"clSharedMemAllocINTEL", reinterpret_cast<void*>(allocate_shared)},
      {"clMemFreeINTEL", reinterpret_cast<void*>(free_unified)}};
  if (!real || !own.contains(name)) return real;
  const std::scoped_lock lock{known().mutex};
  known().extension_functions[name] = real;
  return own.at(name);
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
  if (hides("nothing")) {
    const std::scoped_lock lock{known().mutex};
    if (*static_cast<const cl_bool*>(value) == CL_TRUE) known().indirect_kinds[kernel].insert(name);
  } else {
    if (name != CL_KERNEL_EXEC_INFO_SVM_PTRS || bytes == 0) return CL_INVALID_VALUE;
    const std::span pointers{static_cast<void* const*>(value), bytes / sizeof(void*)};
    const std::scoped_lock lock{known().mutex};
    known().declared[kernel] = {pointers.begin(), pointers.end()};
  }
  return REAL(clSetKernelExecInfo)(kernel, name, bytes, value);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                                     const size_t* sizes, const unsigned char** binaries,
                                     cl_int* statuses, cl_int* status) {
  constexpr std::uint32_t spirv_magic = 0x07230203;
  if (sizes[0] < sizeof spirv_magic ||
      std::memcmp(binaries[0], &spirv_magic, sizeof spirv_magic) != 0)
    return REAL(clCreateProgramWithBinary)(context, count, devices, sizes, binaries, statuses,
                                           status);
  if (status) *status = CL_INVALID_BINARY;
  return nullptr;
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* status) {
  if (!mock::injected().fail_kernels) return REAL(clCreateKernel)(program, name, status);
  if (status) *status = CL_INVALID_KERNEL_DEFINITION;
  return nullptr;
}

cl_int clFlush(cl_command_queue queue) {
  if (const cl_int status = mock::injected().flush_status) return status;
  return REAL(clFlush)(queue);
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
  if (!local && requires_group_size(queue, kernel)) return CL_INVALID_WORK_GROUP_SIZE;
  return REAL(clEnqueueNDRangeKernel)(queue, kernel, dimensions, offset, global, local, wait_count,
                                      waits, event);
}
