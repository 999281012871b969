#pragma once

// Devices that no machine here has, which the mock loader presents to a new process.

#include "backend/mock_loader.hpp"
#include "support/child.hpp"

#include <sycl/backend/opencl.hpp>

#include <CL/cl_ext.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/interfaces/catch_interfaces_capture.hpp>

#include <cstdlib>

namespace mock {

/// A device that can be listed and takes SPIR-V, and says no more until it is told to.
struct device : imaginary_device {
  explicit device(cl_device_type type = CL_DEVICE_TYPE_GPU) {
    bits(CL_DEVICE_TYPE, type).bits(CL_DEVICE_SVM_CAPABILITIES, CL_DEVICE_SVM_COARSE_GRAIN_BUFFER);
    number(CL_DEVICE_AVAILABLE, 1).number(CL_DEVICE_ENDIAN_LITTLE, 1);
    number(CL_DEVICE_ADDRESS_BITS, 64).number(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, 1);
    number(CL_DEVICE_MAX_NUM_SUB_GROUPS, 1);
    text(CL_DEVICE_NAME, "Phantom").text(CL_DEVICE_IL_VERSION, "SPIR-V_1.4");
  }

  device& number(cl_device_info name, cl_uint value) { return say(name, &value, sizeof value); }
  device& bits(cl_device_info name, cl_bitfield value) { return say(name, &value, sizeof value); }
  device& sizes(cl_device_info name, const std::vector<std::size_t>& values) {
    return say(name, values.data(), values.size() * sizeof(std::size_t));
  }
  device& text(cl_device_info name, const std::string& value) {
    return say(name, value.c_str(), value.size() + 1);
  }
  device& echoing() {
    echoes = true;
    return *this;
  }
  device& as_default() {
    is_default = true;
    return *this;
  }
  /// As NVIDIA's driver, which takes PTX.
  device& taking_ptx() {
    return text(CL_DEVICE_IL_VERSION, "").number(CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, 9);
  }

private:
  device& say(cl_device_info name, const void* value, std::size_t bytes) {
    answers[name].assign(static_cast<const char*>(value), bytes);
    return *this;
  }
};

/// Checks that the calling test passes in a new process with these variables.
inline void rerun_with(const std::vector<std::string>& settings) {
  const support::child_result child =
      support::run_child(Catch::getResultCapture().getCurrentTestName(), settings);
  INFO(child.output);
  CHECK(child.succeeded());
}

/// Runs the calling test again in a process that has these devices. Gives those that SYCL lists
/// there, and none in the first process, which has then nothing left to do.
inline std::vector<sycl::device> imagine(const std::vector<device>& devices,
                                         const std::string& visible = "opencl:*") {
  if (std::getenv("MOCK_OPENCL_IMAGINES") == nullptr) {
    rerun_with({"MOCK_OPENCL_IMAGINES=1", "ONEAPI_DEVICE_SELECTOR=" + visible});
    return {};
  }
  imaginary_devices().assign(devices.begin(), devices.end());
  std::vector<sycl::device> listed = sycl::device::get_devices();
  REQUIRE_FALSE(listed.empty());
  return listed;
}

} // namespace mock
