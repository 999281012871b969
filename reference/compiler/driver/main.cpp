// refsycl-c++: runs clang with RefSYCL's plugin, headers and library.

#include "driver/compile.hpp"
#include "driver/link.hpp"

#include <cstdio>
#include <utility>

namespace refsycl::compiler {
namespace {

namespace fs = std::filesystem;

constexpr const char* usage = R"(usage: refsycl-c++ [OPTION]... FILE...
Compiles and links SYCL programs. It takes a C++ compiler's options, and these:

  -fsycl-targets=LIST    what kernels are compiled to, besides the host device's code:
                         spirv, ptx and native_cpu (the default), nvidia_gpu_sm_NN, or host for
                         nothing more
  --offload-arch=sm_NN   compile for that NVIDIA GPU, and to its machine code if there is a ptxas
  -Rpass=refsycl-vectorise
                         say which kernels were vectorised for the native CPU device, and why not
  --check                build for the checking mode, which reports a breach of the specification
                         with its clause; give it when compiling and when linking
  --portable             warn at each use of something that SYCL 2020 does not promise
  --extract-images=DIR   write the device images of each FILE, a program, library or object
                         file, to DIR
  --launcher [PROGRAM]... -- COMPILER
                         stand in for COMPILER in a build system, through PROGRAM, such as ccache

The compiler is )" REFSYCL_COMPILER ".";

/// A kernel's number is its place in the file. PTX past the first is told apart by its
/// architecture.
void extract_images(const fs::path& file, const fs::path& folder) {
  fs::create_directories(folder);
  const std::string section = read_device_code(file, kernels_section);
  int number = 0;
  for (const std::string_view block : split_section(section)) {
    const std::string stem = folder / (file.filename().string() + "-" + std::to_string(number++));
    bool has_ptx = false;
    for (const auto& [target, features, bytes] : read_images(block)) {
      const std::string suffix = "-sm_" + std::to_string(target.architecture);
      if (target.format == code_format::spirv)
        write_file(stem + ".spv", bytes);
      else if (target.format == code_format::ptx)
        write_file(stem + (std::exchange(has_ptx, true) ? suffix : "") + ".ptx",
                   bytes.substr(0, bytes.find('\0')));
      else if (target.format == code_format::cubin)
        write_file(stem + suffix + ".cubin", bytes);
    }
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
  for (const std::string& warning : asked.warnings)
    std::fprintf(stderr, "refsycl-c++: warning: %s\n", warning.c_str());
  return asked.links ? link(asked) : compile(asked);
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
