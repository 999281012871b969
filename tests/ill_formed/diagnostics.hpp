#pragma once

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <cstdio>
#include <string>

/// What the compiler prints for `code`, which follows an include of the SYCL header. It is empty if
/// the code compiles.
inline std::string diagnostics_of(const std::string& code) {
  const std::string command = COMPILER_COMMAND " -w -fsyntax-only -x c++ - 2>&1 <<'END_OF_CODE'\n"
                                               "#include <sycl/sycl.hpp>\n" +
                              code + "\nEND_OF_CODE\n";
  // NOLINTNEXTLINE(bugprone-command-processor): the command is made of the tests' own constants.
  std::FILE* compiler = popen(command.c_str(), "r");
  REQUIRE(compiler != nullptr);
  std::string output;
  for (std::array<char, 512> line{}; std::fgets(line.data(), line.size(), compiler) != nullptr;) {
    output += line.data();
  }
  REQUIRE((pclose(compiler) == 0) == output.empty());
  return output;
}
