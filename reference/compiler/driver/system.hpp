#pragma once

// Files, and commands of any length. A failure is a std::runtime_error whose text is meant for the
// user.

#include "base/process.hpp"

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace refsycl::compiler {

using refsycl::command;
using refsycl::run;

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, std::string_view bytes);

/// The bytes of all sections of that name. Empty if there is none, or the file is not 64-bit ELF.
std::string read_section(const std::filesystem::path& path, std::string_view name);

bool is_shared_library(const std::filesystem::path& path);

/// What a shared library asks of the dynamic loader.
struct dynamic_needs {
  std::string own_name;            ///< By which other libraries ask for it.
  std::set<std::string> libraries; ///< Their own names.
  std::set<std::string> symbols;   ///< Those that it uses and does not define.
};

dynamic_needs read_dynamic_needs(const std::filesystem::path& library);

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

/// The words of a response file, quoted as GCC has it.
command split_words(std::string_view text);

/// A compiler and its arguments. If they are too long for the system, they go in a response file,
/// which lasts as long as this object.
class compiler_call {
public:
  compiler_call(command compiler, const command& arguments);

  const command& words() const { return words_; }
  bool has_file() const { return folder_.has_value(); }

private:
  std::optional<temporary_folder> folder_;
  command words_;
};

} // namespace refsycl::compiler
