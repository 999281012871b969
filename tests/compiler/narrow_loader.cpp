// An OpenCL loader in front of the real one, which presents each device as a GPU that lacks
// something. The variable NARROW_OPENCL says what:
//   shuffles, collectives, sub-groups   that feature
//   spirv-1.3                           that version, as Intel's driver for GPUs did
//   spirv                               all of it
//   sm_NN                               all of it, but it is NVIDIA's and takes PTX. It prints the
//                                       target of the PTX that it is given, and then refuses it.

#include <CL/cl.h>
#include <CL/cl_ext.h>

#include <dlfcn.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <optional>
#include <string>

namespace {

std::string setting() {
  const char* const text = std::getenv("NARROW_OPENCL");
  return text != nullptr ? text : "";
}

bool is_nvidia() { return setting().starts_with("sm_"); }

template <class Number>
std::string bytes_of(Number value) {
  return {reinterpret_cast<const char*>(&value), sizeof value};
}

std::string text(const char* words) { return std::string{words} + '\0'; }

std::optional<std::string> narrowed(cl_device_info name) {
  const std::string lacks = setting();
  const bool old = lacks == "shuffles" || lacks == "spirv-1.3";
  if (name == CL_DEVICE_TYPE) return bytes_of<cl_device_type>(CL_DEVICE_TYPE_GPU);
  if (name == CL_DEVICE_IL_VERSION && old) return text("SPIR-V_1.2 ");
  if (name == CL_DEVICE_IL_VERSION && (lacks == "spirv" || is_nvidia())) return text("");
  if (name == CL_DEVICE_EXTENSIONS && (lacks == "shuffles" || lacks == "sub-groups"))
    return text("cl_intel_unified_shared_memory");
  if ((name == CL_DEVICE_MAX_NUM_SUB_GROUPS && lacks == "sub-groups") ||
      (name == CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT && lacks == "collectives"))
    return bytes_of<cl_uint>(0);
  if (name == CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV && is_nvidia())
    return bytes_of<cl_uint>(lacks.at(3) - '0');
  if (name == CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV && is_nvidia())
    return bytes_of<cl_uint>(lacks.at(4) - '0');
  return {};
}

cl_int answer(const std::string& bytes, std::size_t room, void* out, std::size_t* out_bytes) {
  if (out && room < bytes.size()) return CL_INVALID_VALUE;
  if (out) bytes.copy(static_cast<char*>(out), bytes.size());
  if (out_bytes) *out_bytes = bytes.size();
  return CL_SUCCESS;
}

template <class Function>
Function* real(Function* /*own*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

} // namespace

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void* out,
                       size_t* out_bytes) {
  if (const auto bytes = narrowed(name)) return answer(*bytes, room, out, out_bytes);
  return real(clGetDeviceInfo, __func__)(device, name, room, out, out_bytes);
}

cl_int clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, size_t room, void* out,
                         size_t* out_bytes) {
  if (name == CL_PLATFORM_NAME && is_nvidia())
    return answer(text("NVIDIA CUDA"), room, out, out_bytes);
  return real(clGetPlatformInfo, __func__)(platform, name, room, out, out_bytes);
}

cl_program clCreateProgramWithBinary(cl_context /*context*/, cl_uint /*count*/,
                                     const cl_device_id* /*devices*/, const size_t* /*lengths*/,
                                     const unsigned char** binaries, cl_int* /*statuses*/,
                                     cl_int* status) {
  std::printf("given %.13s\n", std::strstr(reinterpret_cast<const char*>(*binaries), ".target"));
  *status = CL_INVALID_BINARY;
  return nullptr;
}
