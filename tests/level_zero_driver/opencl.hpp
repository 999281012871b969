#pragma once

// The OpenCL device that runs the driver's kernels.

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

#include <array>
#include <cstddef>
#include <cstring>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace software_driver::opencl {

/// Picks the first device that takes SPIR-V and can use any host pointer. False if there is none.
bool open();

/// Empty if the device does not know the query.
std::string device_bytes(cl_device_info query);

inline std::string device_text(cl_device_info query) {
  const auto bytes = device_bytes(query);
  return bytes.substr(0, bytes.find('\0'));
}

template <class Value>
Value device_info(cl_device_info query) {
  Value value{};
  if (const auto bytes = device_bytes(query); bytes.size() == sizeof value)
    std::memcpy(&value, bytes.data(), sizeof value);
  return value;
}

using program = std::shared_ptr<struct program_state>;
using kernel = std::shared_ptr<struct kernel_state>;
using extent = std::array<std::size_t, 3>;

/// Null on failure. Either way, `log` is the compiler's.
program build(std::span<const std::uint8_t> spirv, std::string& log);

/// Null on failure.
kernel create_kernel(const program& built, const char* name);

struct kernel_facts {
  std::size_t largest_group = 0;
  extent required_group{};
  cl_ulong local_memory = 0, private_memory = 0;
};

kernel_facts facts_of(const kernel& code);

enum class parameter { value, pointer, local };

struct argument {
  parameter kind = parameter::value;
  std::size_t size = 0;         ///< Zero until it is set.
  std::vector<std::byte> bytes; ///< Empty for local memory.
};

/// Runs a kernel to its end, and gives OpenCL's error code. For one thread only.
cl_int run(const kernel& code, std::span<const argument> arguments, extent global, extent local);

} // namespace software_driver::opencl
