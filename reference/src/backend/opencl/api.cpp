#include "opencl/api.hpp"

#include "base/shared_library.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <sstream>

namespace refsycl::backend::opencl {
namespace {

using sycl::errc;

struct known_error {
  cl_int status;
  const char* name;
  errc code;
};

#define REFSYCL_ERROR(STATUS, CODE)                                                                \
  known_error { STATUS, #STATUS, errc::CODE }
constexpr std::array known_errors{
    REFSYCL_ERROR(CL_DEVICE_NOT_FOUND, runtime),
    REFSYCL_ERROR(CL_DEVICE_NOT_AVAILABLE, runtime),
    REFSYCL_ERROR(CL_OUT_OF_RESOURCES, runtime),
    REFSYCL_ERROR(CL_INVALID_OPERATION, runtime),
    REFSYCL_ERROR(CL_MEM_OBJECT_ALLOCATION_FAILURE, memory_allocation),
    REFSYCL_ERROR(CL_OUT_OF_HOST_MEMORY, memory_allocation),
    REFSYCL_ERROR(CL_INVALID_BUFFER_SIZE, memory_allocation),
    REFSYCL_ERROR(CL_PROFILING_INFO_NOT_AVAILABLE, profiling),
    REFSYCL_ERROR(CL_COMPILER_NOT_AVAILABLE, build),
    REFSYCL_ERROR(CL_LINKER_NOT_AVAILABLE, build),
    REFSYCL_ERROR(CL_BUILD_PROGRAM_FAILURE, build),
    REFSYCL_ERROR(CL_COMPILE_PROGRAM_FAILURE, build),
    REFSYCL_ERROR(CL_LINK_PROGRAM_FAILURE, build),
    REFSYCL_ERROR(CL_INVALID_BINARY, build),
    REFSYCL_ERROR(CL_INVALID_BUILD_OPTIONS, build),
    REFSYCL_ERROR(CL_INVALID_PROGRAM_EXECUTABLE, build),
    REFSYCL_ERROR(CL_INVALID_KERNEL_NAME, build),
    REFSYCL_ERROR(CL_INVALID_ARG_INDEX, kernel_argument),
    REFSYCL_ERROR(CL_INVALID_ARG_VALUE, kernel_argument),
    REFSYCL_ERROR(CL_INVALID_ARG_SIZE, kernel_argument),
    REFSYCL_ERROR(CL_INVALID_KERNEL_ARGS, kernel_argument),
    REFSYCL_ERROR(CL_INVALID_WORK_DIMENSION, nd_range),
    REFSYCL_ERROR(CL_INVALID_WORK_GROUP_SIZE, nd_range),
    REFSYCL_ERROR(CL_INVALID_WORK_ITEM_SIZE, nd_range),
    REFSYCL_ERROR(CL_INVALID_GLOBAL_WORK_SIZE, nd_range),
    REFSYCL_ERROR(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, event),
    REFSYCL_ERROR(CL_INVALID_EVENT_WAIT_LIST, event),
    REFSYCL_ERROR(CL_INVALID_EVENT, event),
    REFSYCL_ERROR(CL_INVALID_PLATFORM, platform),
    REFSYCL_ERROR(CL_INVALID_QUEUE_PROPERTIES, feature_not_supported),
    REFSYCL_ERROR(CL_INVALID_VALUE, invalid),
    REFSYCL_ERROR(CL_MEM_COPY_OVERLAP, invalid),
    REFSYCL_ERROR(CL_INVALID_DEVICE, invalid),
    REFSYCL_ERROR(CL_INVALID_CONTEXT, invalid),
    REFSYCL_ERROR(CL_INVALID_COMMAND_QUEUE, invalid),
    REFSYCL_ERROR(CL_INVALID_MEM_OBJECT, invalid),
    REFSYCL_ERROR(CL_INVALID_PROGRAM, invalid),
    REFSYCL_ERROR(CL_INVALID_KERNEL, invalid),
    known_error{-9999, "NVIDIA's code for a kernel's illegal memory access", errc::runtime},
};
#undef REFSYCL_ERROR

api open_loader() {
  const char* chosen = std::getenv("REFSYCL_OPENCL_LOADER");
  const shared_library loader{chosen && *chosen ? chosen : "libOpenCL.so.1"};
#define REFSYCL_FIND(NAME) loader.require<decltype(::cl##NAME)>("cl" #NAME),
  return {REFSYCL_OPENCL_FUNCTIONS(REFSYCL_FIND)};
#undef REFSYCL_FIND
}

} // namespace

const api& cl() {
  static const api functions = open_loader();
  return functions;
}

void fail(cl_int status, std::string_view call, std::optional<errc> code, std::string_view log) {
  const auto* const known = std::ranges::find(known_errors, status, &known_error::status);
  const bool is_known = known != known_errors.end();
  std::ostringstream message;
  message << call << " failed with " << (is_known ? known->name : "an OpenCL error") << " ("
          << status << ')';
  if (!log.empty()) message << ":\n" << log;
  sycl::detail::raise_native(code.value_or(is_known ? known->code : errc::runtime), status,
                             message.str());
}

std::vector<std::string> split(const std::string& text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream{text};
  for (std::string part; std::getline(stream, part, separator);)
    if (!part.empty()) parts.push_back(part);
  return parts;
}

} // namespace refsycl::backend::opencl
