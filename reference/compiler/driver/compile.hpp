#pragma once

// The commands that run the compiler.

#include "driver/command_line.hpp"

namespace refsycl::compiler {

inline constexpr bool has_device_compiler = REFSYCL_HAS_DEVICE_COMPILER;

/// The installation, or the build tree, which has the same shape.
std::filesystem::path prefix();

/// The options that load the plugin, and give it these arguments.
command plugin_options(const command& plugin_arguments);

/// The compiler's arguments for the request, with RefSYCL's own.
command compiler_arguments(const request& asked);

/// Compiles one of `asked.apart`, with `more` arguments. Gives the exit status.
int compile_apart(const request& asked, const other_source& source, const command& more = {});

/// Serves a request that does not link. Gives the exit status, unless it becomes the compiler.
int compile(const request& asked);

} // namespace refsycl::compiler
