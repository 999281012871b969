#pragma once

// What the plugin adds to a program for the checking mode, beside ThreadSanitizer's hooks. The
// steps that need the source's view run before the optimiser, which would exploit the mistakes.

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

#include <vector>

namespace llvm {
class PassBuilder;
}

namespace refsycl::compiler {

// kernel_checks.cpp

/// `has_external_functions`: a kernel of another file may call this one's functions.
void add_kernel_checks(llvm::PassBuilder& builder, bool has_external_functions);

/// Calls a function of librefsycl-check. It keeps no pointer, and `pointees` is what it does
/// through them.
llvm::CallInst* call_hook(llvm::IRBuilder<>& builder, llvm::StringRef name,
                          llvm::ArrayRef<llvm::Value*> arguments,
                          llvm::ModRefInfo pointees = llvm::ModRefInfo::NoModRef);

/// Moves the builder into a new block that runs if `condition` holds, which it seldom does.
/// Gives false, and makes none, if it never does.
bool enter_if(llvm::IRBuilder<>& builder, llvm::Value* condition);

/// The function's instructions of one kind, in a list that survives changes to it.
template <class Kind>
std::vector<Kind*> instructions_in(llvm::Function& function) {
  std::vector<Kind*> found;
  for (llvm::BasicBlock& block : function)
    for (llvm::Instruction& each : block)
      if (auto* wanted = llvm::dyn_cast<Kind>(&each)) found.push_back(wanted);
  return found;
}

// device_functions.cpp

/// Gives kernels their own copies of all that they call, so that host code gets no checks, and the
/// linker cannot swap a checked function for another file's unchecked one.
void separate_device_functions(llvm::Module& module, bool has_external_functions);

bool is_device_function(const llvm::Function& function);
/// Whether it is in namespace `sycl`.
bool is_library_function(const llvm::Function& function);
/// Whether its signature mentions `sycl::vec`.
bool handles_vec(const llvm::Function& function);

// array_bounds.cpp

/// Checks each access of a device function against the array that its pointer came from.
void check_array_bounds(llvm::Module& module);

// aligned_accesses.cpp

/// Checks the references that are bound to a `vec`, which is then reached element by element.
void check_vec_references(llvm::Function& function);

/// Checks the accesses whose alignment ThreadSanitizer's hooks are not told. Runs last.
void check_access_alignment(llvm::Function& function);

// incidental_reads.cpp

/// Hides the load with which a store to a bit-field, or to a part of a vector, begins.
void hide_partial_stores(llvm::Function& function);

/// Marks the copies of objects, before the optimiser cuts them into pieces.
void mark_copies(llvm::Function& function);
/// Whether an access is what the optimiser has made of such a copy.
bool is_copied_piece(const llvm::Instruction& access);
/// Drops the check of a copy whose source has turned out to be a variable.
bool drop_private_copy_checks(llvm::Function& function);
/// Tells the checker that those pieces need no value, since one may be padding. Runs last.
void excuse_copied_pieces(llvm::Function& function);

} // namespace refsycl::compiler
