// Machine code for NVIDIA's GPUs, from the assembler of CUDA's toolkit.

#include "lowering/passes.hpp"

#include <sycl/detail/abi/cuda_form.hpp>

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/FileUtilities.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>

#include <cstdlib>

namespace refsycl::compiler {
namespace {

/// A new file, which is removed with this object.
class scratch_file {
public:
  explicit scratch_file(llvm::StringRef suffix) {
    if (const auto error = llvm::sys::fs::createTemporaryFile("refsycl", suffix, path))
      throw std::system_error{error, "cannot make a temporary file"};
    remover_.setFile(path);
  }

  std::string read() const {
    const auto contents = llvm::MemoryBuffer::getFile(path);
    if (!contents) throw std::system_error{contents.getError(), "cannot read what ptxas wrote"};
    return (*contents)->getBuffer().str();
  }

  llvm::SmallString<128> path;

private:
  llvm::FileRemover remover_;
};

} // namespace

// @clause{cuda-machine-code}
std::optional<std::string> find_ptxas() {
  if (const auto found = llvm::sys::findProgramByName("ptxas")) return *found;
  const char* const toolkit = std::getenv("CUDA_PATH");
  const std::string folder = std::string{toolkit ? toolkit : "/usr/local/cuda"} + "/bin";
  if (const auto found = llvm::sys::findProgramByName("ptxas", {folder})) return *found;
  return std::nullopt;
}

// @clause{cuda-machine-code}
std::string assemble(const std::string& ptxas, const kernel& described, const code_image& ptx) {
  const scratch_file source{"ptx"}, code{"cubin"}, log{"log"};
  if (const auto error = llvm::sys::writeFileWithEncoding(
          source.path, sycl::detail::cuda_form(ptx.bytes.c_str(), described.facts.traits)))
    throw std::system_error{error, "cannot write a file for ptxas"};
  const std::string architecture = "-arch=sm_" + std::to_string(ptx.target.architecture);
  std::string failure;
  if (llvm::sys::ExecuteAndWait(ptxas, {ptxas, architecture, source.path, "-o", code.path}, {},
                                {std::nullopt, log.path.str(), log.path.str()}, 0, 0,
                                &failure) != 0)
    throw std::runtime_error{"ptxas failed: " + llvm::StringRef{failure + log.read()}.trim().str()};
  return code.read();
}

} // namespace refsycl::compiler
