#pragma once

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>
#include <vector>

struct compilation {
  bool succeeded;
  std::string output;
};

/// On the target `check`, the compiler is given `--check`.
inline std::string compiler_command() {
  const char* const target = std::getenv("REFSYCL_TARGET");
  return target != nullptr && target == std::string{"check"} ? CHECKING_COMMAND : COMPILER_COMMAND;
}

/// Compiles `code`, which follows an include of the SYCL header.
inline compilation compile_text(const std::string& code, const std::string& options) {
  const std::string command = compiler_command() + " " + options +
                              " -fsyntax-only -x c++ - 2>&1 <<'END_OF_CODE'\n"
                              "#include <sycl/sycl.hpp>\n" +
                              code + "\nEND_OF_CODE\n";
  // NOLINTNEXTLINE(bugprone-command-processor): the command is made of the tests' own constants.
  std::FILE* compiler = popen(command.c_str(), "r");
  REQUIRE(compiler != nullptr);
  std::string output;
  for (std::array<char, 512> line{}; std::fgets(line.data(), line.size(), compiler) != nullptr;) {
    output += line.data();
  }
  return {pclose(compiler) == 0, output};
}

/// What the compiler prints for `code`. It is empty if the code compiles.
inline std::string diagnostics_of(const std::string& code, const std::string& options = "-w") {
  const auto [succeeded, output] = compile_text(code, options);
  REQUIRE(succeeded == output.empty());
  return output;
}

/// Compiles `code`, in which each faulty line ends in `// error: TEXT`. Checks that the compiler
/// reports each with that text, at that line or in a note of the error, and reports no other.
inline void check_marked_errors(const std::string& code, const std::string& options = "") {
  if (!HAS_DEVICE_COMPILER) SKIP("this build has no device compiler");
  const std::string output = diagnostics_of(code, "-fno-caret-diagnostics " + options);
  INFO(output);

  std::vector<std::string> errors; // Each with its notes.
  std::istringstream printed{output};
  for (std::string line; std::getline(printed, line);) {
    if (line.find(": error: ") != std::string::npos) errors.emplace_back();
    if (!errors.empty()) errors.back() += line + '\n';
  }

  const std::string mark = "// error: ";
  std::istringstream source{code};
  int number = 2; // The first line includes the header.
  for (std::string line; std::getline(source, line); ++number) {
    const std::size_t at = line.find(mark);
    if (at == std::string::npos) continue;
    INFO(line);
    CHECK(std::erase_if(errors, [&](const std::string& error) {
            return error.find("<stdin>:" + std::to_string(number) + ":") != std::string::npos &&
                   error.find(line.substr(at + mark.size())) != std::string::npos;
          }) != 0);
  }
  CHECK(errors.empty());
}
