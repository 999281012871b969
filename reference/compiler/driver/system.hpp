#pragma once

// Processes and files. A failure is a std::runtime_error whose text is meant for the user.

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace refsycl::compiler {

using command = std::vector<std::string>;

/// Runs a program, with no shell, and gives its exit status.
int run(const command& words);

/// Replaces this process with the program.
[[noreturn]] void become(const command& words);

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// The bytes of all sections of that name. Empty if there is none, or the file is not 64-bit ELF.
std::string read_section(const std::filesystem::path& path, std::string_view name);

/// A new folder, which is removed with all that is in it.
class temporary_folder {
public:
  temporary_folder();
  temporary_folder(const temporary_folder&) = delete;
  temporary_folder& operator=(const temporary_folder&) = delete;
  ~temporary_folder();

  std::string operator/(std::string_view name) const { return path_ / name; }

private:
  std::filesystem::path path_;
};

} // namespace refsycl::compiler
