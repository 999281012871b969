#pragma once

// SYCL together with OpenCL's own interface. A program that calls OpenCL links its loader.

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
// @clause{model-backend-headers}
#include <CL/cl.h>

#include <sycl/sycl.hpp>

namespace sycl {
namespace detail {

bool has_opencl_extension(const platform& subject, const std::string& name);
bool has_opencl_extension(const device& subject, const std::string& name);

template <class Function, class Object>
::cl_uint reference_count(Function get_info, Object object, ::cl_uint name) {
  ::cl_uint count = 0;
  if (const ::cl_int status = get_info(object, name, sizeof count, &count, nullptr))
    raise_native(errc::invalid, status, "the OpenCL object has no reference count");
  return count;
}

} // namespace detail

// @clause{header-backend-paths}
namespace opencl {

/// Whether the driver lists an extension. Throws `errc::backend_mismatch` for an object of another
/// back end. @clause{opencl-has-extension}
/// @{
inline bool has_extension(const platform& subject, const std::string& name) {
  return detail::has_opencl_extension(subject, name);
}
inline bool has_extension(const device& subject, const std::string& name) {
  return detail::has_opencl_extension(subject, name);
}
/// @}

/// The driver's count of references to an object. @clause{opencl-reference-count}
template <class Object>
cl_uint get_reference_count(Object object) {
  if constexpr (std::is_same_v<Object, cl_device_id>)
    return detail::reference_count(clGetDeviceInfo, object, CL_DEVICE_REFERENCE_COUNT);
  else if constexpr (std::is_same_v<Object, cl_context>)
    return detail::reference_count(clGetContextInfo, object, CL_CONTEXT_REFERENCE_COUNT);
  else if constexpr (std::is_same_v<Object, cl_command_queue>)
    return detail::reference_count(clGetCommandQueueInfo, object, CL_QUEUE_REFERENCE_COUNT);
  else if constexpr (std::is_same_v<Object, cl_event>)
    return detail::reference_count(clGetEventInfo, object, CL_EVENT_REFERENCE_COUNT);
  else if constexpr (std::is_same_v<Object, cl_mem>)
    return detail::reference_count(clGetMemObjectInfo, object, CL_MEM_REFERENCE_COUNT);
  else if constexpr (std::is_same_v<Object, cl_sampler>)
    return detail::reference_count(clGetSamplerInfo, object, CL_SAMPLER_REFERENCE_COUNT);
  else if constexpr (std::is_same_v<Object, cl_program>)
    return detail::reference_count(clGetProgramInfo, object, CL_PROGRAM_REFERENCE_COUNT);
  else
    return detail::reference_count(clGetKernelInfo, object, CL_KERNEL_REFERENCE_COUNT);
}

/// The status of the OpenCL call that caused an exception, or `CL_SUCCESS`.
/// @clause{opencl-error-code}
inline cl_int get_error_code(const exception& error) {
  // OpenCL's errors are negative, and those of the other drivers positive.
  exception copy = error;
  const std::int64_t code = detail::exception_access::native_code(copy);
  return code < 0 ? static_cast<cl_int>(code) : CL_SUCCESS;
}

/// A bundle of several programs, compiled and linked as far as `State`. Throws `errc::build`.
/// @clause{opencl-create-bundle}
template <bundle_state State>
kernel_bundle<State> create_bundle(const context& owner, const std::vector<device>& devices,
                                   const std::vector<cl_program>& programs) {
  return detail::to_bundle<State>(detail::adopt_programs(
      backend::opencl, detail::describe_each(programs), State, owner, devices));
}

/// A bundle of kernels, and of their programs. @clause{opencl-create-bundle-kernels}
inline kernel_bundle<bundle_state::executable>
create_bundle(const context& owner, const std::vector<device>& devices,
              const std::vector<cl_kernel>& kernels) {
  return detail::to_bundle<bundle_state::executable>(
      detail::adopt_kernels(backend::opencl, detail::describe_each(kernels), owner, devices));
}

} // namespace opencl
} // namespace sycl
