#pragma once

// The files that the environment asks for.

#include "core/trace/record.hpp"

#include <cstdio>

namespace refsycl::trace {

struct output {
  const char* variable;
  void (*write)(const record& whole, std::FILE* out);
  std::string path; ///< Absolute, since the program may change its folder. Empty: standard error.
};

/// Reads the variables and empties their files. One that cannot be written is reported on standard
/// error, and left out.
[[gnu::cold]] std::vector<output> prepare_outputs();

/// Reports a failure in the same way.
[[gnu::cold]] void write_output(const output& target, const record& whole);

} // namespace refsycl::trace
