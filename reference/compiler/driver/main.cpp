// refsycl-c++: runs clang with RefSYCL's plugin, headers and library.

#include "driver/command_line.hpp"

#include <sycl/detail/abi/compiled_kernel.hpp>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

namespace refsycl::compiler {
namespace {

namespace fs = std::filesystem;

constexpr bool has_device_compiler = REFSYCL_HAS_DEVICE_COMPILER;

constexpr const char* usage = R"(usage: refsycl-c++ [OPTION]... FILE...
Compiles and links SYCL programs. It takes a C++ compiler's options, and these:

  -fsycl-targets=LIST    what kernels are compiled to, besides the host device's code:
                         spirv (the default), ptx, nvidia_gpu_sm_NN, or host for nothing more
  --check                build for the checking mode, which reports a breach of the specification
                         with its clause; give it when compiling and when linking
  --extract-images=DIR   write the device images of each FILE, a program, library or object
                         file, to DIR
  --launcher [PROGRAM]... -- COMPILER
                         stand in for COMPILER in a build system, through PROGRAM, such as ccache

The compiler is )" REFSYCL_COMPILER ".";

void append(command& words, const command& more) {
  words.insert(words.end(), more.begin(), more.end());
}

/// The installation, or the build tree, which has the same shape.
fs::path prefix() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path(); }

command plugin_options(const command& plugin_arguments) {
  command words{"--start-no-unused-arguments", "-Xclang", "-fsycl-is-host",
                "-fplugin=" + (prefix() / "lib/refsycl/plugin.so").string(),
                "-D__REFSYCL_DEVICE_COMPILER__"};
  for (const std::string& each : plugin_arguments) words.push_back("-fplugin-arg-refsycl-" + each);
  words.emplace_back("--end-no-unused-arguments");
  return words;
}

/// The compiler, with the options that make it one for SYCL.
command sycl_compiler(const request& asked) {
  const targets formats =
      asked.formats.value_or(targets{.spirv = has_device_compiler && !asked.checks});
  if (!has_device_compiler) {
    if (formats.spirv != 0 || formats.ptx_architecture != 0)
      throw std::runtime_error{"this RefSYCL was built without clang 22, for the host device only"};
    return {REFSYCL_COMPILER, REFSYCL_IGNORE_ATTRIBUTES};
  }
  command plugin_arguments;
  if (formats.spirv != 0) plugin_arguments.emplace_back("spirv");
  if (formats.ptx_architecture != 0)
    plugin_arguments.push_back("ptx=" + std::to_string(formats.ptx_architecture));
  if (asked.checks) plugin_arguments.emplace_back("check");
  command words{REFSYCL_COMPILER};
  append(words, plugin_options(plugin_arguments));
  return words;
}

/// Instrumentation for the checking mode. ThreadSanitizer's own library is not to be linked.
command checking_options() {
  command words{"-g", "-D__REFSYCL_CHECK__", "-U_FORTIFY_SOURCE"};
  if (REFSYCL_COMPILER_IS_CLANG)
    append(words, {"--start-no-unused-arguments", "-fsanitize=thread", "-fno-sanitize-link-runtime",
                   "-mllvm", "-tsan-instrument-read-before-write", "--end-no-unused-arguments"});
  else // Given to the compiler proper alone, since GCC's driver would link the library.
    append(words, {"-Wp,-fsanitize=thread", "-Wno-tsan", "-fno-builtin-memcpy",
                   "-fno-builtin-memmove", "-fno-builtin-memset"});
  return words;
}

command checking_libraries() {
  const fs::path library = prefix() / "lib/librefsycl-check.so";
  if (!fs::exists(library))
    throw std::runtime_error{"--check needs " + library.string() +
                             ", which this build of RefSYCL lacks"};
  return {"-Wl,--wrap=memcpy,--wrap=memmove,--wrap=memset",
          "-Wl,--wrap=pthread_mutex_lock,--wrap=pthread_mutex_unlock",
          "-Wl,--push-state,--no-as-needed",
          "-Xlinker",
          library,
          "-Wl,--pop-state"};
}

command compile_command(const request& asked) {
  command words;
  // A cache would keep only the host's half of a precompiled header.
  if (asked.launched && !asked.precompiles) {
    words.assign(asked.launched->begin(), asked.launched->end() - 1);
    // ccache must go by the files that were read: the host's preprocessed text lacks device code.
    setenv("CCACHE_DEPEND", "1", 1);
    setenv("CCACHE_COMPILERCHECK", "content", 0);
  }
  append(words, sycl_compiler(asked));
  // The build system chose its options for its own compiler.
  if (asked.launched && has_device_compiler) words.emplace_back("-Wno-unknown-warning-option");
  if (asked.checks) append(words, checking_options());
  append(words, asked.arguments);
  if (!asked.launched && !asked.inputs.empty()) {
    const std::string libraries = prefix() / "lib";
    append(words, {"-pthread", "-isystem", prefix() / "include"});
    if (asked.links)
      append(words, {"-L" + libraries, "-lrefsycl", "-Xlinker", "-rpath", "-Xlinker", libraries});
  }
  return words;
}

/// The units of the linked file and of the shared libraries that it was given, or nothing if no
/// kernel waits for them.
std::string units_to_link(const request& asked) {
  if (!fs::is_regular_file(asked.output)) return {};
  std::string section = read_section(asked.output, units_section);
  const auto own = read_units(section);
  if (std::none_of(own.begin(), own.end(),
                   [](auto& each) { return each.head.waiting_kernels != 0; }))
    return {};
  for (const fs::path input : asked.inputs) {
    if (input.filename().string().find(".so") == std::string::npos || !fs::is_regular_file(input))
      continue;
    const std::string lent = read_section(input, units_section);
    for (unit each : read_units(lent)) {
      each.head.waiting_kernels = 0;
      section += write_unit(each);
    }
  }
  return section;
}

/// Links once, which picks the members of static libraries. Only if a kernel calls into another
/// file are such kernels compiled now, and the link repeated with them.
int link(const request& asked) {
  command words = asked.launched ? *asked.launched : compile_command(asked);
  if (asked.launched) append(words, asked.arguments);
  if (asked.checks) append(words, checking_libraries());
  if (const int status = run(words); status != 0 || !has_device_compiler) return status;
  const std::string units = units_to_link(asked);
  if (units.empty()) return 0;

  fs::remove(asked.output);
  const temporary_folder scratch;
  write_file(scratch / "units", units);
  command device_link{REFSYCL_COMPILER,     "-fPIC", "-c", "-xc++", "/dev/null", "-o",
                      scratch / "kernels.o"};
  append(device_link, plugin_options({"link=" + scratch / "units"}));
  if (const int status = run(device_link); status != 0) return status;
  append(words, {"-w", "-xnone", scratch / "kernels.o"});
  return run(words);
}

void extract_images(const fs::path& file, const fs::path& folder) {
  using sycl::detail::compiled_kernel;
  fs::create_directories(folder);
  const std::string section = read_section(file, kernels_section);
  int number = 0;
  for (std::string_view rest = section; !rest.empty(); ++number) {
    const auto kernel = read_object<compiled_kernel>(rest);
    if (kernel.version != compiled_kernel::current_version || kernel.ptx.offset < sizeof(kernel))
      throw std::runtime_error{file.string() + " comes from another release of RefSYCL"};
    const std::string stem = folder / (file.filename().string() + "-" + std::to_string(number));
    if (kernel.spirv.size != 0)
      write_file(stem + ".spv", rest.substr(kernel.spirv.offset, kernel.spirv.size));
    if (kernel.ptx.size != 0)
      write_file(stem + ".ptx", rest.substr(kernel.ptx.offset, kernel.ptx.size - 1));
    rest = rest.substr(padded(kernel.ptx.offset + kernel.ptx.size));
  }
}

int drive(const command& words) {
  const request asked = parse_command_line(words);
  if (asked.help) {
    std::puts(usage);
    if (!has_device_compiler)
      std::puts("This build lacks clang 22: kernels run on the host device.");
    return 0;
  }
  if (asked.image_folder) {
    if (asked.inputs.empty()) throw std::runtime_error{"--extract-images needs a file to read"};
    for (const std::string& file : asked.inputs) extract_images(file, *asked.image_folder);
    return 0;
  }
  if (asked.links) return link(asked);
  become(compile_command(asked));
}

} // namespace
} // namespace refsycl::compiler

int main(int argc, char** argv) {
  try {
    return refsycl::compiler::drive({argv + 1, argv + argc});
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "refsycl-c++: error: %s\n", failure.what());
    return 1;
  }
}
