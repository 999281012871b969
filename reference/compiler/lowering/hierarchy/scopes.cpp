#include "lowering/hierarchy/scopes.hpp"

#include <llvm/Transforms/Utils/Local.h>

namespace refsycl::compiler::hierarchy {

scopes::scopes(llvm::Function& function) {
  llvm::removeUnreachableBlocks(function);
  llvm::DenseMap<const llvm::BasicBlock*, int> steps;
  for (const auto& [name, step] : {std::pair{begin_work_items, 1}, {end_work_items, -1}})
    for (llvm::CallInst* call : calls_to(function, name)) {
      llvm::BasicBlock* own = call->getParent()->splitBasicBlock(call);
      own->splitBasicBlock(call->getNextNode());
      steps[own] = step;
    }

  // A scope inside another, as that of a `private_memory` may be, is a part of it.
  struct place {
    int depth;
    std::size_t scope;
    bool operator==(const place&) const = default;
  };
  llvm::DenseMap<const llvm::BasicBlock*, place> entered;
  std::vector<std::pair<llvm::BasicBlock*, place>> pending{{&function.front(), {0, 0}}};
  while (!pending.empty()) {
    auto [block, at] = pending.back();
    pending.pop_back();
    if (const auto [known, is_new] = entered.try_emplace(block, at); !is_new) {
      if (known->second != at)
        refuse(*block->getTerminator(), "code is shared by two scopes of a hierarchical kernel");
      continue;
    }
    const int step = steps.lookup(block);
    if (at.depth == 0 && step == 1) {
      at.scope = all.size();
      all.push_back({block});
    }
    if (at.depth != 0 || step == 1) index_[block] = at.scope;
    at.depth += step;
    if (at.depth == 0 && step == -1) all[std::exchange(at.scope, 0)].last = block;
    for (llvm::BasicBlock* next : llvm::successors(block)) pending.emplace_back(next, at);
  }
}

void erase_calls(llvm::Function& function, llvm::StringRef name) {
  for (llvm::CallInst* call : calls_to(function, name)) call->eraseFromParent();
}

} // namespace refsycl::compiler::hierarchy
