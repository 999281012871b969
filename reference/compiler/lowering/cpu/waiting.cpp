// Loops in which a work-item waits for another. In a vector, the lane that holds a lock could not
// go on until its neighbours had left such a loop.

#include "lowering/cpu/entry.hpp"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace refsycl::compiler::cpu {
namespace {

/// Whether a value is just what was read from memory.
bool is_as_found(const llvm::Value* value) {
  llvm::SetVector<const llvm::Value*> sources;
  sources.insert(value);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    if (llvm::isa<llvm::PHINode, llvm::BitCastInst, llvm::ExtractValueInst>(sources[i]))
      sources.insert_range(llvm::cast<llvm::User>(sources[i])->operand_values());
    else if (!llvm::isa<llvm::LoadInst, llvm::AtomicCmpXchgInst>(sources[i]))
      return false;
  }
  return true;
}

/// Whether each round tries to replace the value that it saw, which fails only if another succeeds.
bool retries(const llvm::Instruction& access, const llvm::Loop& loop,
             const llvm::DominatorTree& dominators) {
  const auto* exchange = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&access);
  if (!exchange || loop.isLoopInvariant(exchange->getCompareOperand())) return false;
  llvm::SmallVector<llvm::BasicBlock*> latches;
  loop.getLoopLatches(latches);
  return is_as_found(exchange->getCompareOperand()) && llvm::all_of(latches, [&](auto* latch) {
           return dominators.dominates(access.getParent(), latch);
         });
}

bool is_shared_access(const llvm::Instruction& access) {
  return llvm::isa<llvm::LoadInst, llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(access) &&
         (access.isAtomic() || access.isVolatile());
}

/// Whether it looks at one place for what another work-item will put there. One that draws the next
/// number from a counter does not.
bool polls(const llvm::Instruction& access, const llvm::Loop& loop) {
  if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&access))
    return llvm::any_of(functions_of(*call->getCalledFunction()), [](llvm::Function* callee) {
      return llvm::any_of(llvm::instructions(*callee), is_shared_access);
    });
  if (!is_shared_access(access) || !loop.isLoopInvariant(access.getOperand(0))) return false;
  const auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&access);
  if (!update || update->getOperation() != llvm::AtomicRMWInst::Add) return true;
  const auto* amount = llvm::dyn_cast<llvm::Constant>(update->getValOperand());
  return amount && amount->isNullValue();
}

} // namespace

// @clause{native-cpu-unvectorised}
const llvm::Instruction* awaited_access(llvm::Function& function) {
  const llvm::DominatorTree dominators{function};
  const llvm::LoopInfo loops{dominators};
  for (const llvm::Loop* loop : loops.getLoopsInPreorder()) {
    llvm::SetVector<const llvm::Instruction*> deciding;
    for (const llvm::BasicBlock* block : loop->blocks())
      if (loop->isLoopExiting(block)) deciding.insert(block->getTerminator());
    for (std::size_t i = 0; i < deciding.size(); ++i)
      for (const llvm::Value* operand : deciding[i]->operand_values())
        if (!loop->isLoopInvariant(operand))
          deciding.insert(llvm::cast<llvm::Instruction>(operand));
    if (llvm::any_of(deciding, [&](auto* each) { return retries(*each, *loop, dominators); }))
      continue;
    const auto* found = llvm::find_if(deciding, [&](auto* each) { return polls(*each, *loop); });
    if (found != deciding.end()) return *found;
  }
  return nullptr;
}

} // namespace refsycl::compiler::cpu
