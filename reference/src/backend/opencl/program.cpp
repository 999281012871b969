#include "opencl/program.hpp"

#include "backend/spirv_edit.hpp"

#include <mutex>

namespace refsycl::backend::opencl {
namespace {

// @clause{backend-build-error} @clause{opencl-bundle-log}
void check_build(cl_int status, std::string_view call, cl_program code = nullptr,
                 device_ids targets = {}) {
  if (status == CL_SUCCESS) return;
  std::string log;
  if (code) {
    for (auto* const id : targets)
      log += query_optional<std::string>(cl().GetProgramBuildInfo, code, id, CL_PROGRAM_BUILD_LOG);
  }
  fail(status, call, sycl::errc::build, log);
}

program_handle from_spirv(cl_context context, std::span<const std::byte> code) {
  // PoCL 7.1 uses strtok in this call, and so may crash if two threads make it at once.
  static std::mutex one_at_a_time;
  const std::scoped_lock lock{one_at_a_time};
  cl_int status = CL_SUCCESS;
  program_handle result{cl().CreateProgramWithIL(context, code.data(), code.size(), &status)};
  check_build(status, "clCreateProgramWithIL");
  return result;
}

program_handle from_own_spirv(cl_context context, cl_device_id id,
                              std::span<const std::byte> code) {
  return is_pocl(id) ? from_spirv(context, with_pocl_remedies(code)) : from_spirv(context, code);
}

program_handle from_binary(cl_context context, cl_device_id id, std::span<const std::byte> code) {
  const auto* bytes = reinterpret_cast<const unsigned char*>(code.data());
  const std::size_t size = code.size();
  cl_int status = CL_SUCCESS;
  program_handle result{
      cl().CreateProgramWithBinary(context, 1, &id, &size, &bytes, nullptr, &status)};
  check_build(status, "clCreateProgramWithBinary");
  return result;
}

} // namespace

bool is_pocl(cl_device_id id) {
  auto* const platform = query<cl_platform_id>(cl().GetDeviceInfo, id, CL_DEVICE_PLATFORM);
  return query<std::string>(cl().GetPlatformInfo, platform, CL_PLATFORM_NAME) ==
         "Portable Computing Language";
}

// @clause{opencl-sycl-kernel-bundle} @clause{opencl-resources}
built_kernel build_kernel(cl_context context, const device& target, const kernel_code& code) {
  auto* const id = target.id();
  const program_handle built = code.format == code_format::spirv
                                   ? from_own_spirv(context, id, code.code)
                                   : from_binary(context, id, code.code);
  const std::string subject = std::string{" for the kernel "} + code.entry_point;
  cl_int status = cl().BuildProgram(built.get(), 1, &id, "", nullptr, nullptr);
  // @clause{backend-build-error}
  check_build(status, "clBuildProgram" + subject, built.get(), {&id, 1});
  kernel_handle result{cl().CreateKernel(built.get(), code.entry_point, &status)};
  // @clause{backend-build-error}
  check_build(status, "clCreateKernel" + subject, built.get(), {&id, 1});
  return {built, std::move(result)};
}

// @clause{opencl-make-bundle}
program_state state_of(cl_program code, cl_device_id target) {
  const auto type =
      query<cl_program_binary_type>(cl().GetProgramBuildInfo, code, target, CL_PROGRAM_BINARY_TYPE);
  if (type == CL_PROGRAM_BINARY_TYPE_NONE) return program_state::input;
  // @clause{opencl-bundle-past-state}
  return type == CL_PROGRAM_BINARY_TYPE_EXECUTABLE ? program_state::executable
                                                   : program_state::object;
}

void translate_input(cl_program code, program_state to, device_ids targets) {
  const auto count = static_cast<cl_uint>(targets.size());
  if (to == program_state::object)
    check_build(
        cl().CompileProgram(code, count, targets.data(), "", 0, nullptr, nullptr, nullptr, nullptr),
        "clCompileProgram", code, targets);
  else
    check_build(cl().BuildProgram(code, count, targets.data(), "", nullptr, nullptr),
                "clBuildProgram", code, targets);
}

program_handle copy_input(cl_context context, cl_program original) {
  const auto source = query_optional<std::string>(cl().GetProgramInfo, original, CL_PROGRAM_SOURCE);
  if (source.empty())
    return from_spirv(context,
                      query<std::vector<std::byte>>(cl().GetProgramInfo, original, CL_PROGRAM_IL));
  const char* text = source.c_str();
  return create<program_handle>("clCreateProgramWithSource", cl().CreateProgramWithSource, context,
                                1, &text, nullptr);
}

// @clause{opencl-bundle-translate}
program_handle link(cl_context context, std::span<const cl_program> objects, device_ids targets) {
  cl_int status = CL_SUCCESS;
  program_handle result{cl().LinkProgram(context, static_cast<cl_uint>(targets.size()),
                                         targets.data(), "", static_cast<cl_uint>(objects.size()),
                                         objects.data(), nullptr, nullptr, &status)};
  check_build(status, "clLinkProgram", result.get(), targets);
  return result;
}

} // namespace refsycl::backend::opencl
