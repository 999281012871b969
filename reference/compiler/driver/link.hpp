#pragma once

#include "driver/command_line.hpp"

namespace refsycl::compiler {

/// Serves a request that links, and gives the exit status. A failure leaves no output.
int link(const request& asked);

/// The bytes of one of RefSYCL's sections in a file. Throws, naming the file, if they are of
/// another release.
std::string read_device_code(const std::filesystem::path& file, std::string_view section);

} // namespace refsycl::compiler
