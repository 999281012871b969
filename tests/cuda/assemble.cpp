// usage: cuda-assemble PTXAS PROGRAM...
// Has ptxas assemble each kernel of the programs, in the form in which CUDA's driver would get it.

#include "driver/system.hpp"

#include <sycl/detail/abi/cuda_form.hpp>
#include <sycl/detail/abi/unit.hpp>

#include <cstdio>
#include <span>

using namespace refsycl::compiler;

namespace {

constexpr int skipped = 77;

int assemble_all(const std::string& ptxas, std::span<char* const> programs) {
  if (!std::filesystem::exists(ptxas)) return skipped;
  const temporary_folder folder;
  int count = 0, failures = 0;
  for (const char* program : programs) {
    const std::string section = read_section(program, kernels_section);
    for (const std::string_view block : split_section(section))
      for (const code_image& image : read_images(block)) {
        if (image.target.format != code_format::ptx) continue;
        const auto head = read_object<sycl::detail::compiled_kernel>(block);
        write_file(folder / "kernel.ptx",
                   sycl::detail::cuda_form(image.bytes.c_str(), head.traits));
        ++count;
        if (run({ptxas, "-arch=sm_90", folder / "kernel.ptx", "-o", folder / "kernel.cubin"}) == 0)
          continue;
        std::printf("in %s of %s\n", std::string{read_part(block, head.entry_point)}.c_str(),
                    program);
        ++failures;
      }
  }
  std::printf("%d of %d kernels assembled\n", count - failures, count);
  return count != 0 && failures == 0 ? 0 : 1;
}

} // namespace

int main(int argc, char** argv) try {
  return argc < 3 ? 2 : assemble_all(argv[1], {argv + 2, argv + argc});
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
