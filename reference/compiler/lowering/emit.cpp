// Code generation, in a child process for each kernel. LLVM's SPIR-V back end keeps static state
// that corrupts the second module of a process, and a back end's failure ends its process.

#include "lowering/passes.hpp"

#include <llvm-c/TargetMachine.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Support/Errno.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <csignal>
#include <sys/wait.h>
#include <unistd.h>

namespace refsycl::compiler {
namespace {

/// The child writes the code, or else why there is none, and tells which by its exit status.
[[noreturn]] void finish(int pipe, llvm::StringRef bytes, int status) {
  llvm::raw_fd_ostream{pipe, false} << bytes;
  _exit(status);
}

[[noreturn]] void generate(llvm::Module& module, llvm::TargetMachine& machine, int pipe) {
  for (const int signal : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    std::signal(signal, SIG_DFL);
  llvm::remove_fatal_error_handler();
  llvm::install_fatal_error_handler(
      [](void* to, const char* reason, bool) { finish(*static_cast<int*>(to), reason, 1); }, &pipe);
  module.getContext().setDiagnosticHandlerCallBack(
      [](const llvm::DiagnosticInfo* report, void* to) {
        if (report->getSeverity() == llvm::DS_Error)
          finish(*static_cast<int*>(to), text_of(*report), 1);
      },
      &pipe);

  std::string faults;
  if (llvm::raw_string_ostream stream{faults}; llvm::verifyModule(module, &stream))
    finish(pipe, faults, 1);
  char* message = nullptr;
  LLVMMemoryBufferRef code = nullptr;
  if (LLVMTargetMachineEmitToMemoryBuffer(
          reinterpret_cast<LLVMTargetMachineRef>(&machine), llvm::wrap(&module),
          machine.getTargetTriple().isNVPTX() ? LLVMAssemblyFile : LLVMObjectFile, &message, &code))
    finish(pipe, message, 1);
  finish(pipe, llvm::unwrap(code)->getBuffer(), 0);
}

} // namespace

std::string text_of(const llvm::DiagnosticInfo& report) {
  std::string text;
  llvm::raw_string_ostream stream{text};
  llvm::DiagnosticPrinterRawOStream printer{stream};
  report.print(printer);
  return text;
}

// @clause{optional-feature-speculation}
std::unique_ptr<llvm::Module> extract(const llvm::Module& module, const kernel& wanted) {
  const auto needed = constants_of(*module.getFunction(wanted.symbol()));
  llvm::ValueToValueMapTy copies;
  auto result = llvm::CloneModule(
      module, copies, [&](const llvm::GlobalValue* global) { return needed.contains(global); });
  for (const llvm::GlobalValue& global : module.global_values())
    if (!needed.contains(&global))
      llvm::cast<llvm::GlobalValue>(copies[&global])->eraseFromParent();
  return result;
}

std::string emit(llvm::Module& single, const kernel& wanted, llvm::TargetMachine& machine) {
  llvm::StripDebugInfo(single);
  while (!single.named_metadata_empty()) single.eraseNamedMetadata(&*single.named_metadata_begin());
  single.setTargetTriple(machine.getTargetTriple());
  single.getFunction(wanted.symbol())->setName(wanted.entry_point);

  int ends[2];
  if (pipe(ends) != 0)
    throw std::system_error{errno, std::generic_category(), "cannot make a pipe"};
  const pid_t child = fork();
  const int fork_error = errno;
  if (child == 0) generate(single, machine, ends[1]);
  close(ends[1]);
  const llvm::scope_exit closing{[&] { close(ends[0]); }};
  if (child < 0) throw std::system_error{fork_error, std::generic_category(), "cannot fork"};

  llvm::SmallString<0> output;
  const bool unread = llvm::errorToBool(llvm::sys::fs::readNativeFileToEOF(ends[0], output));
  int status = 0;
  if (llvm::sys::RetryAfterSignal(-1, waitpid, child, &status, 0) == child && status == 0 &&
      !unread)
    return std::string{output};
  throw std::runtime_error{"LLVM's back end for " + machine.getTargetTriple().str() +
                           (output.empty() ? " crashed" : " failed: " + std::string{output})};
}

} // namespace refsycl::compiler
