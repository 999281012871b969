// What follows from a work-group's local memory being apart from the rest, and on one thread.

#include "lowering/cpu/entry.hpp"

#include <llvm/IR/MDBuilder.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

namespace refsycl::compiler::cpu {

void separate_local_memory(llvm::Function& function) {
  llvm::LLVMContext& context = function.getContext();
  llvm::MDBuilder builder{context};
  llvm::MDNode* local = llvm::MDNode::get(
      context, builder.createAnonymousAliasScope(builder.createAnonymousAliasScopeDomain()));
  for (llvm::Instruction& access : llvm::instructions(function)) {
    if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(access)) continue;
    const unsigned where = llvm::getLoadStoreAddressSpace(&access);
    if (where == space::generic) continue;
    const unsigned kind =
        where == space::local ? llvm::LLVMContext::MD_alias_scope : llvm::LLVMContext::MD_noalias;
    access.setMetadata(kind, llvm::MDNode::concatenate(access.getMetadata(kind), local));
  }
}

// @clause{native-cpu-atomics}
void relax_local_atomics(llvm::Function& function) {
  for (llvm::AtomicRMWInst* update : all<llvm::AtomicRMWInst>(function))
    if (update->getPointerAddressSpace() == space::local) llvm::lowerAtomicRMWInst(update);
  for (llvm::AtomicCmpXchgInst* exchange : all<llvm::AtomicCmpXchgInst>(function))
    if (exchange->getPointerAddressSpace() == space::local) llvm::lowerAtomicCmpXchgInst(exchange);
  for (llvm::StoreInst* store : all<llvm::StoreInst>(function))
    if (store->getPointerAddressSpace() == space::local)
      store->setAtomic(llvm::AtomicOrdering::NotAtomic);
}

} // namespace refsycl::compiler::cpu
