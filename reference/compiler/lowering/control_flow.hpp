#pragma once

// What the work-items of a group do alike, and what decides whether they reach a block.

#include <llvm/Analysis/PostDominators.h>
#include <llvm/IR/Instructions.h>

#include <vector>

namespace refsycl::compiler {

using block_set = llvm::SmallPtrSet<llvm::BasicBlock*, 16>;

/// The blocks of a kernel that the work-items of a work-group might leave by different edges.
block_set divergent_branches(llvm::Function& function);

/// The blocks whose branches decide, directly or not, whether and how often `blocks` run.
llvm::SmallVector<llvm::BasicBlock*> controlling_branches(llvm::PostDominatorTree& after,
                                                          const block_set& blocks);

/// The nearest other block on every way from `block` to the end. Null if there is none.
llvm::BasicBlock* meeting_point(const llvm::PostDominatorTree& after, llvm::BasicBlock& block);

/// The blocks that have a barrier or another group operation.
block_set blocks_with_group_operations(llvm::Function& function);

} // namespace refsycl::compiler
