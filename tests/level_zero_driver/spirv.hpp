#pragma once

#include "opencl.hpp"

#include <map>
#include <set>

namespace software_driver {

struct parameter {
  opencl::parameter kind = opencl::parameter::value;
  /// Where in the argument the kernel is seen to take an address from. Searching the argument for
  /// what looks like one would also find what an earlier call left in its padding.
  std::set<std::size_t> address_offsets;
};

/// The parameters of each kernel, by its name.
using kernel_signatures = std::map<std::string, std::vector<parameter>>;

/// Throws `std::runtime_error` for anything but a SPIR-V module of whole instructions.
kernel_signatures read_signatures(std::span<const std::uint8_t> spirv);

} // namespace software_driver
