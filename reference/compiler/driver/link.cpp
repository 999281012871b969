#include "driver/link.hpp"

#include "driver/compile.hpp"
#include "driver/words.hpp"

#include <cstdio>
#include <map>
#include <set>
#include <sstream>

namespace refsycl::compiler {
namespace {

namespace fs = std::filesystem;

command checking_libraries() {
  const fs::path library = prefix() / "lib/librefsycl-check.so";
  if (!fs::exists(library))
    throw std::runtime_error{"--check needs " + library.string() +
                             ", which this build of RefSYCL lacks"};
  return {"-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset",
          "-Wl,--wrap=memcmp,--wrap=bcmp,--wrap=strlen,--wrap=puts,--wrap=fwrite",
          "-Wl,--wrap=pthread_mutex_lock,--wrap=pthread_mutex_trylock,--wrap=pthread_mutex_unlock",
          "-Wl,--wrap=pthread_rwlock_rdlock,--wrap=pthread_rwlock_wrlock",
          "-Wl,--wrap=pthread_rwlock_unlock,--wrap=sem_wait,--wrap=sem_post",
          "-Wl,--push-state,--no-as-needed",
          "-Xlinker",
          library,
          "-Wl,--pop-state"};
}

/// The command that links, which may have to run more than once.
struct linker {
  command program, arguments;

  compiler_call with(const command& more) const {
    command all = arguments;
    append(all, more);
    return {program, all};
  }
};

/// When a file was written, if that is so long ago that writing it now is sure to change the time.
std::optional<fs::file_time_type> settled_time(const fs::path& file) {
  constexpr std::chrono::seconds coarsest_clock{2};
  std::error_code absent;
  const auto time = fs::last_write_time(file, absent);
  if (absent || time > fs::file_time_type::clock::now() - coarsest_clock) return {};
  return time;
}

/// Throws if the output has code of another release, and names the input that brought it if it can.
/// @clause{build-other-release}
void check_release(const request& asked) {
  for (const char* section : {kernels_section, units_section}) {
    try {
      read_device_code(asked.output, section);
    } catch (const std::runtime_error&) {
      for (const std::string& input : asked.inputs)
        if (fs::is_regular_file(input)) read_device_code(input, section);
      throw;
    }
  }
}

/// The shared libraries of a link. The linker is asked, as it alone knows where each -l leads.
/// @clause{external-shared-library}
std::set<fs::path> shared_libraries(const linker& tool, const temporary_folder& scratch) {
  const captured_run traced =
      capture(tool.with({"-w", "-Wl,--trace", "-o", scratch / "traced"}).words(),
              {STDOUT_FILENO, STDERR_FILENO});
  if (traced.status != 0)
    throw std::runtime_error{"the linker cannot list its input files:\n" + traced.output};
  std::set<fs::path> libraries;
  std::istringstream lines{traced.output};
  for (std::string line; std::getline(lines, line);) {
    std::string_view file = line;
    consume(file, "trace: "); // As mold has it.
    if (is_shared_library(file)) libraries.insert(fs::canonical(file));
  }
  return libraries;
}

/// The units of the linked file and of its shared libraries, or nothing if no kernel waits for
/// them.
std::string units_to_link(const request& asked, const linker& tool,
                          const temporary_folder& scratch) {
  std::string section = read_device_code(asked.output, units_section);
  if (std::ranges::all_of(read_units(section), [](auto& own) { return own.waiting_kernels == 0; }))
    return {};
  for (const fs::path& library : shared_libraries(tool, scratch)) {
    const std::string lent = read_device_code(library, units_section);
    for (const unit& each : read_units(lent)) section += write_unit({0, {}, each.bitcode});
  }
  return section;
}

/// The kernel names in `names_section` that no entry defines, by their digests.
std::map<std::string, std::string> undefined_names(const std::string& section) {
  std::map<std::string, std::string> wanted;
  std::set<std::string> defined;
  std::istringstream entries{section};
  for (std::string entry; std::getline(entries, entry, '\0');) {
    if (const std::size_t space = entry.find(' '); space != std::string::npos)
      wanted.emplace(entry.substr(0, space), entry.substr(space + 1));
    else
      defined.insert(entry);
  }
  std::erase_if(wanted, [&](const auto& each) { return defined.contains(each.first); });
  return wanted;
}

/// How the names of RefSYCL's own libraries start. They load drivers, but no kernel of a program.
constexpr std::string_view runtime_name = "librefsycl";

/// Whether an object file of the link can load a library. The linker is asked, since the output
/// does not show it once a sanitizer's runtime defines the function.
bool objects_load_libraries(const linker& tool, const temporary_folder& scratch) {
  command words{"env", "LC_ALL=C"};
  append(words, tool.with({"-w", "-Wl,-y,dlopen,-y,dlmopen", "-o", scratch / "traced"}).words());
  std::istringstream lines{capture(words, {STDOUT_FILENO, STDERR_FILENO}).output};
  for (std::string line; std::getline(lines, line);)
    if (line.find(": reference to dl") != std::string::npos &&
        line.find(runtime_name) == std::string::npos)
      return true;
  return false;
}

/// Whether these libraries may bring kernels whose names the link cannot read: one of them loads
/// libraries, needs one that is not in the link, or uses SYCL and was built without the driver.
/// @clause{kernel-name-undefined-silent}
bool may_hide_kernels(const std::set<fs::path>& libraries) {
  std::set<std::string> present, needed;
  for (const fs::path& library : libraries) {
    dynamic_needs needs = read_dynamic_needs(library);
    present.insert(needs.own_name);
    if (needs.own_name.starts_with(runtime_name)) continue;
    if (needs.symbols.contains("dlopen") || needs.symbols.contains("dlmopen")) return true;
    if (std::ranges::any_of(needs.libraries,
                            [](auto& name) { return name.starts_with(runtime_name); }) &&
        read_section(library, names_section).empty())
      return true;
    for (const fs::path name : needs.libraries) needed.insert(name.filename());
  }
  return !std::ranges::includes(present, needed);
}

/// Warns of each kernel that an executable names and that nothing in its link defines, unless the
/// program may have parts that the link does not see.
/// @clause{kernel-name-undefined} @clause{kernel-name-undefined-warning}
/// @clause{kernel-name-undefined-silent}
void check_kernel_names(const request& asked, const linker& tool) {
  std::string section = read_section(asked.output, names_section);
  if (undefined_names(section).empty() || std::ranges::count(asked.arguments, "-w") != 0 ||
      read_section(asked.output, ".interp").empty())
    return;
  const temporary_folder scratch;
  const std::set<fs::path> libraries = shared_libraries(tool, scratch);
  for (const fs::path& library : libraries) section += read_section(library, names_section);
  const auto missing = undefined_names(section);
  if (missing.empty() || may_hide_kernels(libraries) || objects_load_libraries(tool, scratch))
    return;
  for (const auto& [digest, name] : missing)
    std::fprintf(stderr,
                 "refsycl-c++: warning: the program asks for the kernel '%s', which no file of "
                 "this link defines\n",
                 name.c_str());
}

/// The first link has picked the members of static libraries. Only if a kernel calls into another
/// file are such kernels compiled now, and the link repeated with them.
int link_device_code(const request& asked, const linker& tool) {
  check_release(asked);
  check_kernel_names(asked, tool);
  if (!has_device_compiler || read_section(asked.output, units_section).empty()) return 0;
  const temporary_folder scratch;
  const std::string units = units_to_link(asked, tool, scratch);
  if (units.empty()) return 0;

  fs::remove(asked.output);
  write_file(scratch / "units", units);
  command device_link{REFSYCL_COMPILER,     "-fPIC", "-c", "-xc++", "/dev/null", "-o",
                      scratch / "kernels.o"};
  device_link.emplace_back("-O2"); // For the code generator. Each kernel has its file's options.
  for (const std::string& word : asked.arguments)
    if (starts_with_one_of(word, {"-Rpass=", "-fcf-protection"})) device_link.push_back(word);
  append(device_link, plugin_options({"link=" + scratch / "units"}));
  if (const int status = run(device_link); status != 0) return status;
  return run(tool.with({"-w", "-xnone", scratch / "kernels.o"}).words());
}

} // namespace

int link(const request& asked) {
  std::optional<temporary_folder> objects;
  request whole = asked;
  for (const other_source& source : asked.apart) {
    if (!objects) objects.emplace();
    const std::string object = *objects / (std::to_string(source.object_position) + ".o");
    if (const int status = compile_apart(asked, source, {"-c", "-o", object}); status != 0)
      return status;
    whole.arguments[source.object_position] = object;
  }
  linker tool = asked.launched ? linker{*asked.launched, asked.arguments}
                               : linker{{REFSYCL_COMPILER}, compiler_arguments(whole)};
  if (asked.checks) append(tool.arguments, checking_libraries());
  const auto before = settled_time(asked.output);
  if (const int status = run(tool.with({}).words()); status != 0) return status;
  // An option that is unknown here may have sent the output elsewhere, or asked for none.
  if (!fs::is_regular_file(asked.output) || fs::last_write_time(asked.output) == before) return 0;
  try {
    return link_device_code(asked, tool);
  } catch (const std::runtime_error&) {
    fs::remove(asked.output);
    throw;
  }
}

std::string read_device_code(const fs::path& file, std::string_view section) {
  std::string bytes = read_section(file, section);
  try {
    split_section(bytes);
  } catch (const std::runtime_error& failure) {
    throw std::runtime_error{file.string() + ": " + failure.what()};
  }
  return bytes;
}

} // namespace refsycl::compiler
