#pragma once

// The OpenCL functions, their errors, their reference counts and their information queries.

#define CL_TARGET_OPENCL_VERSION 300
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <CL/cl_ext.h>

#include <sycl/exception.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// clang-format off
#define REFSYCL_OPENCL_FUNCTIONS(X)                                                                \
  X(GetPlatformIDs) X(GetPlatformInfo) X(GetExtensionFunctionAddressForPlatform)                   \
  X(GetDeviceIDs) X(GetDeviceInfo) X(RetainDevice) X(ReleaseDevice)                                \
  X(CreateContext) X(GetContextInfo) X(RetainContext) X(ReleaseContext)                            \
  X(CreateCommandQueue) X(GetCommandQueueInfo) X(RetainCommandQueue) X(ReleaseCommandQueue)        \
  X(Flush) X(EnqueueNDRangeKernel) X(EnqueueMarkerWithWaitList) X(CreateProgramWithSource)         \
  X(CreateBuffer) X(CreateSubBuffer) X(GetMemObjectInfo) X(RetainMemObject) X(ReleaseMemObject)    \
  X(SetMemObjectDestructorCallback) X(EnqueueReadBuffer) X(EnqueueWriteBuffer)                     \
  X(SVMAlloc) X(SVMFree) X(EnqueueSVMMemcpy) X(EnqueueSVMMemFill)                                  \
  X(CreateProgramWithIL) X(CreateProgramWithBinary) X(BuildProgram) X(CompileProgram)              \
  X(LinkProgram) X(GetProgramInfo) X(GetProgramBuildInfo) X(RetainProgram) X(ReleaseProgram)       \
  X(CreateKernel) X(GetKernelInfo) X(GetKernelWorkGroupInfo) X(RetainKernel) X(ReleaseKernel)      \
  X(SetKernelArg) X(SetKernelArgSVMPointer) X(SetKernelExecInfo)                                   \
  X(WaitForEvents) X(GetEventInfo) X(GetEventProfilingInfo) X(RetainEvent) X(ReleaseEvent)
// clang-format on

namespace refsycl::backend::opencl {

/// The loader's functions, named without their prefix: `cl().Flush` is `clFlush`.
struct api {
#define REFSYCL_MEMBER(NAME) decltype(::cl##NAME)* NAME;
  REFSYCL_OPENCL_FUNCTIONS(REFSYCL_MEMBER)
#undef REFSYCL_MEMBER
};

/// Opens the loader at the first call. Throws `shared_library::unavailable`.
const api& cl();

/// Throws the exception for a failure of `call`. Unless `code` is given, it follows from `status`.
[[noreturn]] void fail(cl_int status, std::string_view call, std::optional<sycl::errc> code = {},
                       std::string_view log = {});

inline void check(cl_int status, const char* call) {
  if (status != CL_SUCCESS) fail(status, call);
}

/// Owns one reference to an OpenCL object.
template <class Object, auto Retain, auto Release>
class handle {
public:
  handle() = default;
  /// Takes over the caller's reference.
  explicit handle(Object object) noexcept : object_(object) {}
  handle(const handle& other) noexcept : object_(other.object_) {
    if (object_) (cl().*Retain)(object_);
  }
  handle(handle&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  handle& operator=(handle other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  // @clause{opencl-make-retains}
  ~handle() {
    if (object_) (cl().*Release)(object_);
  }

  /// Adds a reference to an object of somebody else's.
  /// @clause{opencl-make-retains}
  static handle share(Object object) {
    check((cl().*Retain)(object), "retaining an OpenCL object");
    return handle{object};
  }

  Object get() const noexcept { return object_; }

  /// The object, with a new reference that the caller must release.
  /// @clause{opencl-get-native-retains}
  Object exported() const noexcept {
    handle copy{*this};
    return std::exchange(copy.object_, nullptr);
  }

private:
  Object object_ = nullptr;
};

using device_handle = handle<cl_device_id, &api::RetainDevice, &api::ReleaseDevice>;
using context_handle = handle<cl_context, &api::RetainContext, &api::ReleaseContext>;
using queue_handle = handle<cl_command_queue, &api::RetainCommandQueue, &api::ReleaseCommandQueue>;
using buffer_handle = handle<cl_mem, &api::RetainMemObject, &api::ReleaseMemObject>;
using program_handle = handle<cl_program, &api::RetainProgram, &api::ReleaseProgram>;
using kernel_handle = handle<cl_kernel, &api::RetainKernel, &api::ReleaseKernel>;
using event_handle = handle<cl_event, &api::RetainEvent, &api::ReleaseEvent>;

/// Calls a function that returns a new object, and whose last parameter receives the status.
template <class Handle, class Function, class... Arguments>
Handle create(const char* call, Function function, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  Handle object{function(arguments..., &status)};
  check(status, call);
  return object;
}

/// Calls a function whose last parameter receives the event of a new command.
template <class Function, class... Arguments>
event_handle enqueue(const char* call, Function function, Arguments... arguments) {
  cl_event event = nullptr;
  check(function(arguments..., &event), call);
  return event_handle{event};
}

/// The answer of a `clGet*Info` function, or nothing if the driver has none. `T` is a type of fixed
/// size, a string or a vector.
template <class T, class Function, class... Arguments>
std::optional<T> try_query(cl_int& status, Function function, Arguments... arguments) {
  T value{};
  // NOLINTBEGIN(bugprone-sizeof-expression): some answers are handles
  if constexpr (requires { value.resize(0); }) {
    std::size_t bytes = 0;
    status = function(arguments..., 0, nullptr, &bytes);
    if (status != CL_SUCCESS) return {};
    value.resize(bytes / sizeof(typename T::value_type));
    if (bytes != 0) status = function(arguments..., bytes, value.data(), nullptr);
    if constexpr (std::is_same_v<T, std::string>)
      value.resize(std::string_view{value.c_str()}.size());
  } else {
    status = function(arguments..., sizeof value, &value, nullptr);
  }
  // NOLINTEND(bugprone-sizeof-expression)
  if (status != CL_SUCCESS) return {};
  return value;
}

/// An answer that every driver has.
template <class T, class Function, class... Arguments>
T query(Function function, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  auto value = try_query<T>(status, function, arguments...);
  check(status, "an OpenCL information query");
  return *std::move(value);
}

/// An answer that depends on a version or an extension; zero or empty where there is none.
template <class T, class Function, class... Arguments>
T query_optional(Function function, Arguments... arguments) {
  cl_int status = CL_SUCCESS;
  return try_query<T>(status, function, arguments...).value_or(T{});
}

/// The parts of `text` between separators, without the empty ones.
std::vector<std::string> split(const std::string& text, char separator);

} // namespace refsycl::backend::opencl
