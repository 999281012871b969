// Valid forms that LLVM's back end for SPIR-V, or a driver after it, gets wrong.

#include "lowering/passes.hpp"

#include <llvm/IR/CFG.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace refsycl::compiler {
namespace {

/// The back end joins a truncation and an extension into a mask, and forgets to narrow its operand.
void mask_truncations(llvm::Function& function) {
  for (llvm::ZExtInst* wider : all<llvm::ZExtInst>(function)) {
    const auto* narrower = llvm::dyn_cast<llvm::TruncInst>(wider->getOperand(0));
    if (!narrower) continue;
    llvm::IRBuilder<> builder{wider};
    replace(*wider,
            builder.CreateAnd(builder.CreateZExtOrTrunc(narrower->getOperand(0), wider->getType()),
                              llvm::cast<llvm::IntegerType>(narrower->getType())->getBitMask()));
  }
}

/// Intel's compiler for GPUs crashes on a phi that several cases of one switch lead to.
void merge_switch_edges(llvm::Function& function) {
  for (llvm::SwitchInst* choice : all<llvm::SwitchInst>(function))
    for (unsigned i = 0; i < choice->getNumSuccessors(); ++i)
      if (llvm::BasicBlock* next = choice->getSuccessor(i);
          !next->phis().empty() && llvm::count(llvm::successors(choice), next) > 1)
        llvm::SplitBlockPredecessors(
            next,
            llvm::SmallVector<llvm::BasicBlock*>(llvm::count(llvm::successors(choice), next),
                                                 choice->getParent()),
            "");
}

/// The back end gives a variable the type of a pointer that is stored at its start, and so makes it
/// too small. It leaves alone one that is reached through an address computation.
void shield_variables(llvm::Function& function) {
  for (llvm::Instruction* user : all<llvm::Instruction>(function)) {
    if (llvm::isa<llvm::GetElementPtrInst>(user)) continue;
    for (llvm::Use& operand : user->operands()) {
      const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(operand);
      if (global ? global->getAddressSpace() == space::constant
                 : !llvm::isa<llvm::AllocaInst>(operand))
        continue;
      llvm::IRBuilder<> builder{&*function.front().getFirstNonPHIOrDbgOrAlloca()};
      operand.set(builder.Insert(llvm::GetElementPtrInst::CreateInBounds(
          builder.getInt8Ty(), operand, builder.getInt64(0))));
    }
  }
}

} // namespace

void split_chosen_aggregates(llvm::Function& function) {
  for (auto pending = all<llvm::Instruction>(function); !pending.empty();) {
    llvm::Instruction* choice = pending.back();
    pending.pop_back();
    llvm::Type* type = choice->getType();
    if (!type->isAggregateType() || !llvm::isa<llvm::PHINode, llvm::SelectInst>(choice)) continue;

    llvm::IRBuilder<> after{&**choice->getInsertionPointAfterDef()};
    llvm::Value* whole = llvm::PoisonValue::get(type);
    for (unsigned i = 0; llvm::Type* element = llvm::ExtractValueInst::getIndexedType(type, i);
         ++i) {
      llvm::Instruction* part = llvm::IRBuilder<>{choice}.Insert(choice->clone());
      part->mutateType(element);
      auto* phi = llvm::dyn_cast<llvm::PHINode>(part);
      for (llvm::Use& operand : part->operands()) {
        if (operand->getType() != type) continue;
        llvm::BasicBlock* from = phi ? phi->getIncomingBlock(operand) : nullptr;
        llvm::Value* value =
            llvm::IRBuilder<>{phi ? from->getTerminator() : part}.CreateExtractValue(operand, i);
        phi ? phi->setIncomingValueForBlock(from, value) : operand.set(value);
      }
      whole = after.CreateInsertValue(whole, part, i);
      pending.push_back(part);
    }
    replace(*choice, whole);
  }
}

void avoid_spirv_faults(llvm::Function& function) {
  mask_truncations(function);
  merge_switch_edges(function);
  shield_variables(function);
}

} // namespace refsycl::compiler
