// AVX2 keeps a mask as a vector of words. LLVM's code generator would pack one that leaves its block
// into shorts, and unpack it at each use.

#include "lowering/cpu/entry.hpp"

#include <llvm/ADT/MapVector.h>

namespace refsycl::compiler::cpu {

void widen_masks(llvm::Function& function) {
  llvm::IRBuilder<> builder{function.getContext()};
  const auto words_for = [](const llvm::Value* mask) { return mask->getType()->getWithNewBitWidth(32); };
  const auto leaves_block = [](const llvm::Use& use) {
    const auto* user = llvm::cast<llvm::Instruction>(use.getUser());
    return llvm::isa<llvm::PHINode>(user) ||
           user->getParent() != llvm::cast<llvm::Instruction>(use.get())->getParent();
  };

  llvm::MapVector<llvm::Value*, llvm::Value*> widened;
  for (llvm::Instruction* mask : all<llvm::Instruction>(function)) {
    if (!mask->getType()->isVectorTy() || !mask->getType()->isIntOrIntVectorTy(1)) continue;
    if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(mask)) {
      builder.SetInsertPoint(mask);
      widened[mask] = builder.CreatePHI(words_for(mask), phi->getNumIncomingValues());
    } else if (llvm::any_of(mask->uses(), leaves_block)) {
      builder.SetInsertPoint(mask->getNextNode());
      widened[mask] = builder.CreateSExt(mask, words_for(mask));
    }
  }

  std::vector<llvm::PHINode*> unused;
  for (const auto& [mask, words] : widened) {
    auto* phi = llvm::dyn_cast<llvm::PHINode>(mask);
    for (llvm::Use& use : llvm::make_early_inc_range(mask->uses())) {
      if (llvm::isa<llvm::PHINode>(use.getUser()) || (!phi && !leaves_block(use))) continue;
      builder.SetInsertPoint(llvm::cast<llvm::Instruction>(use.getUser()));
      use.set(builder.CreateIsNeg(words));
    }
    if (!phi) continue;
    for (const auto [value, from] : llvm::zip_equal(phi->incoming_values(), phi->blocks()))
      llvm::cast<llvm::PHINode>(words)->addIncoming(
          llvm::isa<llvm::Constant>(value) ? builder.CreateSExt(value, words->getType()) : widened.lookup(value), from);
    unused.push_back(phi);
  }
  for (llvm::PHINode* phi : unused) replace(*phi, llvm::PoisonValue::get(phi->getType()));
}

} // namespace refsycl::compiler::cpu
