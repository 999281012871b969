#pragma once

// The steps of lowering, in the order in which they run.

#include "lowering/lowering.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <vector>

namespace llvm {
class DiagnosticInfo;
class TargetMachine;
} // namespace llvm

namespace refsycl::compiler {

/// Numbered as SPIR-V has them in LLVM. NVPTX agrees on `global` and `local`.
namespace space {
inline constexpr unsigned private_ = 0, global = 1, constant = 2, local = 3, generic = 4;
}

struct kernel {
  std::string id, entry_point;
  kernel_facts facts;
  /// The kernel's name type, for a message.
  std::string name() const;
  /// The function's name in the module.
  std::string symbol() const { return "refsycl.kernel." + id; }
};

// tools.cpp

std::unique_ptr<llvm::TargetMachine> make_machine(const std::string& triple, const std::string& cpu,
                                                  const std::string& features);
void run_passes(llvm::Module& module, llvm::TargetMachine& machine, const std::string& pipeline);
/// Reads the bodies of functions only as they are needed.
std::unique_ptr<llvm::Module> open_bitcode(const std::string& path, llvm::LLVMContext& context);
/// The path of one of the device libraries, which lie beside the plugin.
std::string library_path(const std::string& name);
/// Links in the definitions that the module needs from a bitcode file.
void link_library(llvm::Module& module, const std::string& path);
void link_modules(llvm::Module& into, std::unique_ptr<llvm::Module> from, bool only_needed);
/// Leaves the kernels as the only functions with a body.
void inline_everything(llvm::Module& module, llvm::TargetMachine& machine);

/// A copy of the list, so that the caller may change the function.
template <class Instruction>
std::vector<Instruction*> all(llvm::Function& function) {
  std::vector<Instruction*> found;
  for (llvm::Instruction& each : llvm::instructions(function))
    if (auto* wanted = llvm::dyn_cast<Instruction>(&each)) found.push_back(wanted);
  return found;
}

/// The calls in a function to functions whose names contain `part`.
std::vector<llvm::CallInst*> calls_to(llvm::Function& function, llvm::StringRef part);
/// The function, and each constant that it refers to, directly or through others.
llvm::SetVector<const llvm::Constant*> constants_of(const llvm::Function& function);
void replace(llvm::Instruction& old, llvm::Value* value);
void replace_with_pair(llvm::Instruction& old, llvm::Value* first, llvm::Value* second);
/// A new private variable of the function that has `user`.
llvm::AllocaInst* temporary(llvm::Instruction& user, llvm::Type* type);

// entry_point.cpp

/// Wraps `entry` in a function with the arguments that the runtime passes.
void make_entry_point(llvm::Function& entry, const kernel& described);
/// Binds the intrinsics that give local memory, and the work-item's state.
void bind_local_memory(llvm::Function& function);
/// Tells the optimiser what is known of the pointers in the kernel's body.
void describe_arguments(llvm::Function& function, const kernel_facts& facts);

// builtins.cpp

/// Says which of the device intrinsics are pure, so that the optimiser may merge and move them.
void describe_intrinsics(llvm::Module& module);
/// Turns `__refsycl_ocl_*` and LLVM's transcendental intrinsics into OpenCL C functions.
void bind_mathematics(llvm::Function& function);
/// Calls the pure OpenCL C function whose arguments have these Itanium type codes.
llvm::CallInst* call_opencl(llvm::IRBuilder<>& builder, const std::string& name,
                            const std::string& codes, llvm::Type* result,
                            llvm::ArrayRef<llvm::Value*> arguments);
/// Answers the address-space queries whose answer is known.
void fold_space_queries(llvm::Function& function);

// flatten.cpp

/// Leaves no structure type behind: variables become arrays of integers, and addresses sums of
/// bytes. Also drops hints, and makes a trap end the work-item.
void flatten(llvm::Module& module);

// integers.cpp

/// Rewrites arithmetic on integers of a width that SPIR-V lacks, such as a bit-field's 24 bits.
void widen_odd_integers(llvm::Function& function);

// emit.cpp

/// The code of one kernel, as a module of its own.
std::string emit(const llvm::Module& module, const kernel& wanted, llvm::TargetMachine& machine);
std::string text_of(const llvm::DiagnosticInfo& report);

// spirv.cpp and ptx.cpp: each gives one image for each kernel.

std::unique_ptr<llvm::TargetMachine> make_spirv_machine(const std::string& version = "1.2");
std::vector<std::string> make_spirv(llvm::Module& module, const std::vector<kernel>& kernels);
std::vector<std::string> make_ptx(llvm::Module& module, const std::vector<kernel>& kernels,
                                  unsigned architecture);

} // namespace refsycl::compiler
