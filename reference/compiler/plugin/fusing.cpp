// Whether the source lets a multiplication be fused with an addition in another expression.

#include "plugin/front_end.hpp"

#include <clang/CodeGen/ModuleBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

namespace refsycl::compiler {
namespace {

/// A block or an operator has options of its own only under a pragma.
bool has_own_options(const clang::Stmt* statement) {
  if (statement == nullptr) return false;
  clang::FPOptionsOverride own;
  if (const auto* block = llvm::dyn_cast<clang::CompoundStmt>(statement))
    own = block->getStoredFPFeaturesOrDefault();
  else if (const auto* operation = llvm::dyn_cast<clang::BinaryOperator>(statement))
    own = operation->getStoredFPFeaturesOrDefault();
  return own.hasFPContractModeOverride() || llvm::any_of(statement->children(), has_own_options);
}

} // namespace

// @clause{cuda-fused-arithmetic}
bool has_contraction_pragma(clang::CodeGenerator& generator) {
  return llvm::any_of(*generator.GetModule(), [&](const llvm::Function& function) {
    const auto is_real = [](const llvm::Instruction& each) {
      return each.isBinaryOp() && each.getType()->isFPOrFPVectorTy();
    };
    if (llvm::none_of(llvm::instructions(function), is_real)) return false;
    const clang::Decl* source = generator.GetDeclForMangledName(function.getName());
    return source != nullptr && has_own_options(source->getBody());
  });
}

} // namespace refsycl::compiler
