// Turns sites into source locations, with llvm-symbolizer or addr2line.

#include "base/process.hpp"
#include "check/report/sites.hpp"

#include <cstdio>
#include <filesystem>
#include <map>
#include <regex>
#include <sstream>
#include <utility>

#include <dlfcn.h>
#include <link.h>
#include <unistd.h>

namespace refsycl::check {
namespace {

/// The machine that runs the program may lack the symbolizer that the build found, and have
/// another. Empty if it has none.
std::string symbolizer_output(refsycl::command words) {
  for (const char* const program : {REFSYCL_SYMBOLIZER, "llvm-symbolizer", "addr2line"}) {
    words[0] = program;
    try {
      if (captured_run run = capture(words); run.status.value_or(0) == 0)
        return std::move(run.output);
    } catch (const std::system_error&) {
      continue;
    }
  }
  static constinit bool has_said = false;
  if (!std::exchange(has_said, true))
    std::fputs("refsycl: cannot run llvm-symbolizer or addr2line, so places are given as offsets\n",
               stderr);
  return {};
}

bool is_library_header(const std::string& file) {
  return file.find("/include/sycl/") != std::string::npos ||
         file.find("/include/c++/") != std::string::npos ||
         file.find("/lib/clang/") != std::string::npos ||
         file.find("/lib/gcc/") != std::string::npos || file.starts_with("/usr/include/");
}

bool is_library_module(const std::string& module) {
  const std::string name = std::filesystem::path{module}.filename();
  return name.starts_with("librefsycl") || name.starts_with("libc.so") ||
         name.starts_with("libstdc++");
}

/// A file below the working directory is named relative to it, as the compiler was given it.
std::string shortened(const std::filesystem::path& file) {
  std::error_code ignored;
  const auto normal = file.lexically_normal();
  const auto relative = normal.lexically_relative(std::filesystem::current_path(ignored));
  return relative.empty() || *relative.begin() == ".." ? normal : relative;
}

void append_locations(const std::vector<std::string>& command,
                      std::vector<source_location>& found) {
  static const auto* const place =
      new std::regex{R"((.+?):(\d+)(?::(\d+))?(?: \(discriminator \d+\))?)"};
  std::istringstream lines{symbolizer_output(command)};
  std::smatch parts;
  for (std::string line; std::getline(lines, line);)
    if (std::regex_match(line, parts, *place) && parts[2] != "0" && !is_library_header(parts[1]))
      found.push_back({shortened(parts[1].str()), static_cast<unsigned>(std::stoul(parts[2])),
                       parts[3].matched ? static_cast<unsigned>(std::stoul(parts[3])) : 0});
}

std::vector<source_location> symbolize(site path) {
  std::vector<source_location> found, offsets;
  std::vector<std::string> command; // For the latest run of calls in one module.
  for (; path != site::unknown;
       path = site_table::entries[static_cast<std::uint32_t>(path)].caller) {
    Dl_info symbol;
    link_map* module = nullptr;
    const void* const address = innermost_address(path);
    if (dladdr1(address, &symbol, reinterpret_cast<void**>(&module), RTLD_DL_LINKMAP) == 0 ||
        is_library_module(module->l_name))
      continue;
    const std::string file =
        *module->l_name != '\0' ? module->l_name : "/proc/" + std::to_string(getpid()) + "/exe";
    if (!command.empty() && command[2] != "--exe=" + file)
      append_locations(std::exchange(command, {}), found);
    if (command.empty()) command = {REFSYCL_SYMBOLIZER, "--inlines", "--exe=" + file};
    // One byte back is within the call, rather than after it.
    std::ostringstream offset;
    offset << "0x" << std::hex << reinterpret_cast<std::uintptr_t>(address) - module->l_addr - 1;
    command.push_back(offset.str());
    offsets.push_back({shortened(symbol.dli_fname) + "+" + offset.str()});
  }
  if (!command.empty()) append_locations(command, found);
  return found.empty() ? offsets : found;
}

} // namespace

std::string source_location::file_and_line() const {
  return line != 0 ? file + ":" + std::to_string(line) : file;
}

const std::vector<source_location>& program_locations(site path) {
  static auto* const known = new std::map<site, std::vector<source_location>>;
  const auto [entry, is_new] = known->try_emplace(path);
  if (is_new) entry->second = symbolize(path);
  return entry->second;
}

source_location locate(site path) {
  const auto& all = program_locations(path);
  return all.empty() ? source_location{} : all.front();
}

} // namespace refsycl::check
