#pragma once

#include "opencl.hpp"

#include <map>

namespace software_driver {

/// The kinds of the parameters of each kernel, by its name.
using kernel_signatures = std::map<std::string, std::vector<opencl::parameter>>;

/// Throws `std::runtime_error` for anything but a SPIR-V module of whole instructions.
kernel_signatures read_signatures(std::span<const std::uint8_t> spirv);

} // namespace software_driver
