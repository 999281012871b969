// The way of a failed work-item through the rest of a kernel. Its group waits for it at every
// barrier, so it cannot return, and it must not do what its assertion guarded against. So it runs
// only the group operations and what decides which of them are reached, and jumps over the rest.
//
// While the edges change, every value that leaves its block lives in a variable, a "slot".

#include "lowering/control_flow.hpp"
#include "lowering/passes.hpp"

#include <llvm/ADT/DepthFirstIterator.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/Local.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace refsycl::compiler {
namespace {

using instruction_set = llvm::SmallPtrSet<llvm::Instruction*, 32>;

llvm::SmallVector<const llvm::Value*> variables_behind(const llvm::Value* address) {
  llvm::SmallVector<const llvm::Value*> found;
  if (const auto* number = llvm::dyn_cast<llvm::PtrToIntInst>(address))
    address = number->getPointerOperand();
  if (address->getType()->isPointerTy()) llvm::getUnderlyingObjects(address, found, nullptr, 0);
  llvm::erase_if(found, [](auto* origin) { return !llvm::isa<llvm::AllocaInst>(origin); });
  return found;
}

/// The private variables that an instruction may read or write. A copy to other memory has none,
/// since a failed work-item never makes it.
llvm::SmallVector<const llvm::Value*> variables_of(const llvm::Instruction& access) {
  if (const llvm::Value* address = llvm::getLoadStorePointerOperand(&access))
    return variables_behind(address);
  llvm::SmallVector<const llvm::Value*> found;
  if (const auto* copy = llvm::dyn_cast<llvm::MemIntrinsic>(&access);
      !copy || !variables_behind(copy->getRawDest()).empty())
    for (const llvm::Value* operand : access.operand_values())
      found.append(variables_behind(operand));
  return found;
}

class detours {
public:
  explicit detours(llvm::Function& function)
      : function_(function), builder_(function.getContext()) {
    llvm::removeUnreachableBlocks(function);
    divergent_ = divergent_branches(function);
    for (llvm::Instruction& each : llvm::instructions(function)) {
      if (each.mayReadOrWriteMemory()) variables_[&each] = variables_of(each);
      const auto* load = llvm::dyn_cast<llvm::LoadInst>(&each);
      if (load ? llvm::getUnderlyingObject(load->getPointerOperand(), 0) != function.getArg(0)
               : each.mayReadFromMemory())
        memory_reads_.insert(&each);
    }
  }

  void run() {
    make_slots();
    make_one_exit();
    reconnect_dead_ends();
    return_where_all_fail();
    if (!failures_.empty()) {
      alive_ = temporary(function_.front().front(), builder_.getInt1Ty());
      slots_.insert(alive_);
      llvm::IRBuilder<>{alive_->getNextNode()}.CreateStore(builder_.getTrue(), alive_);
      leave_unbounded_loops();
      const block_set attended = split_by_attendance();
      make_slots();
      add_detours(attended);
      neutralise_operands();
    }
    llvm::DominatorTree before{function_};
    llvm::PromoteMemToReg(slots_.getArrayRef(), before);
  }

private:
  struct failure {
    llvm::BasicBlock* branch; ///< Where the work-item turned off.
    llvm::BranchInst* end;    ///< Leads back, to where it would have gone.
  };

  void make_slots() {
    const auto keep = [&](llvm::AllocaInst* slot) {
      if (slot) slots_.insert(slot);
    };
    for (llvm::PHINode* phi : all<llvm::PHINode>(function_)) keep(llvm::DemotePHIToStack(phi));
    for (llvm::Instruction* each : all<llvm::Instruction>(function_))
      if (!llvm::isa<llvm::AllocaInst>(each) && each->isUsedOutsideOfBlock(each->getParent()))
        keep(llvm::DemoteRegToStack(*each));
  }

  llvm::BasicBlock* new_block() {
    builder_.SetInsertPoint(llvm::BasicBlock::Create(function_.getContext(), "", &function_));
    return builder_.GetInsertBlock();
  }

  void make_one_exit() {
    const auto returns = all<llvm::ReturnInst>(function_);
    exit_ = new_block();
    builder_.CreateRetVoid();
    for (llvm::ReturnInst* each : returns) replace(*each, llvm::IRBuilder<>{each}.CreateBr(exit_));
  }

  /// Clang ends the code at a failure. This gives each edge into such a dead end a copy of it,
  /// which leads on to another target of the same branch.
  void reconnect_dead_ends() {
    llvm::SetVector<llvm::BasicBlock*> live;
    live.insert(exit_);
    live.insert_range(blocks_with_group_operations(function_));
    for (std::size_t i = 0; i < live.size(); ++i) live.insert_range(llvm::predecessors(live[i]));

    for (llvm::BasicBlock* block : llvm::to_vector(llvm::make_pointer_range(function_))) {
      if (!live.contains(block)) continue;
      llvm::Instruction* branch = block->getTerminator();
      llvm::BasicBlock* onward = exit_;
      for (llvm::BasicBlock* next : llvm::successors(block))
        if (live.contains(next)) onward = next;
      for (unsigned i = 0; i < branch->getNumSuccessors(); ++i)
        if (!live.contains(branch->getSuccessor(i)))
          branch->setSuccessor(i, copy_dead_end(*branch->getSuccessor(i), *block, *onward));
      if (llvm::isa<llvm::UnreachableInst>(branch))
        replace(*branch, llvm::IRBuilder<>{branch}.CreateBr(exit_));
    }
    llvm::EliminateUnreachableBlocks(function_);
  }

  llvm::BasicBlock* copy_dead_end(llvm::BasicBlock& start, llvm::BasicBlock& branch,
                                  llvm::BasicBlock& onward) {
    llvm::ValueToValueMapTy copy_of;
    llvm::SmallVector<llvm::BasicBlock*> copies;
    for (llvm::BasicBlock* block : llvm::depth_first(&start))
      copy_of[block] = copies.emplace_back(llvm::CloneBasicBlock(block, copy_of, "", &function_));
    llvm::remapInstructionsInBlocks(copies, copy_of);
    for (llvm::BasicBlock* block : copies)
      if (auto* end = llvm::dyn_cast<llvm::UnreachableInst>(block->getTerminator())) {
        failures_.push_back({&branch, llvm::IRBuilder<>{end}.CreateBr(&onward)});
        end->eraseFromParent();
      }
    return copies.front();
  }

  /// An assertion about the kernel's arguments, say, fails in a whole group, which can just return.
  void return_where_all_fail() {
    llvm::PostDominatorTree after{function_};
    std::vector<failure> alone, together;
    for (const failure& each : failures_) {
      const bool diverges = divergent_.contains(each.branch) ||
                            llvm::any_of(controlling_branches(after, {each.branch}),
                                         [&](auto* block) { return divergent_.contains(block); });
      (diverges ? alone : together).push_back(each);
    }
    for (const failure& each : together) each.end->setSuccessor(0, exit_);
    failures_ = alone;
  }

  llvm::AllocaInst* slot_of(llvm::Instruction& access) const {
    auto* variable =
        llvm::dyn_cast_or_null<llvm::AllocaInst>(llvm::getLoadStorePointerOperand(&access));
    return slots_.contains(variable) ? variable : nullptr;
  }

  /// The instructions, and all that they need in order to run when and as they did. The operands of
  /// a group operation are left out: they are the work that is given up.
  instruction_set with_needs(llvm::SmallVector<llvm::Instruction*> pending) {
    std::map<const llvm::Value*, llvm::SmallVector<llvm::Instruction*>> writers;
    const auto variables = [&](llvm::Instruction& access) {
      const llvm::Value* slot = slot_of(access);
      return slot ? llvm::SmallVector<const llvm::Value*>{slot} : variables_.lookup(&access);
    };
    for (llvm::Instruction& each : llvm::instructions(function_))
      if (each.mayWriteToMemory())
        for (const llvm::Value* variable : variables(each)) writers[variable].push_back(&each);

    llvm::PostDominatorTree after{function_};
    instruction_set found;
    block_set blocks;
    while (!pending.empty()) {
      llvm::Instruction* each = pending.pop_back_val();
      if (found.insert(each).second) {
        blocks.insert(each->getParent());
        for (llvm::Value* operand : each->operand_values())
          if (llvm::isa<llvm::Instruction>(operand) && !is_group_operation(*each))
            pending.push_back(llvm::cast<llvm::Instruction>(operand));
        if (each->mayReadFromMemory())
          for (const llvm::Value* variable : variables(*each))
            pending.append(std::exchange(writers[variable], {}));
      }
      if (pending.empty())
        for (llvm::BasicBlock* block : controlling_branches(after, blocks))
          if (!found.contains(block->getTerminator())) pending.push_back(block->getTerminator());
    }
    return found;
  }

  /// Whether the end of a loop may hang on what other work-items do in it.
  bool is_unbounded(const llvm::Loop& loop) {
    llvm::SmallVector<llvm::BasicBlock*> exiting;
    loop.getExitingBlocks(exiting);
    llvm::SmallVector<llvm::Instruction*> branches;
    for (llvm::BasicBlock* block : exiting) branches.push_back(block->getTerminator());
    return llvm::any_of(with_needs(branches), [&](llvm::Instruction* each) {
      return loop.contains(each) && (memory_reads_.contains(each) || is_group_operation(*each));
    });
  }

  /// Such a loop might wait for ever for the failed work-item's work. So if it has a barrier in
  /// each round, the work-group votes after each, and returns once one of its work-items has
  /// failed.
  void leave_unbounded_loops() {
    const llvm::DominatorTree before{function_};
    const llvm::LoopInfo loops{before};
    const auto barriers = calls_to(function_, "__refsycl_work_group_barrier");
    std::vector<std::pair<llvm::BasicBlock*, llvm::BasicBlock*>> back_edges;
    for (const llvm::Loop* loop : loops.getLoopsInPreorder()) {
      llvm::SmallVector<llvm::BasicBlock*> latches;
      loop->getLoopLatches(latches);
      const bool always_meets = llvm::any_of(barriers, [&](llvm::CallInst* barrier) {
        return loop->contains(barrier) && llvm::all_of(latches, [&](llvm::BasicBlock* latch) {
                 return before.dominates(barrier->getParent(), latch);
               });
      });
      if (!always_meets || !is_unbounded(*loop)) continue;
      for (llvm::BasicBlock* latch : latches) back_edges.emplace_back(loop->getHeader(), latch);
    }

    std::map<llvm::BasicBlock*, llvm::BasicBlock*> votes;
    for (const auto& [header, latch] : back_edges) {
      if (!votes.contains(header)) {
        votes[header] = new_block();
        llvm::CallInst* vote =
            builder_.CreateCall(function_.getParent()->getOrInsertFunction(
                                    work_group_any, builder_.getInt32Ty(), builder_.getInt32Ty()),
                                builder_.getInt32(0));
        vote->setConvergent();
        builder_.CreateCondBr(builder_.CreateIsNotNull(vote), exit_, header);
      }
      latch->getTerminator()->replaceSuccessorWith(header, votes[header]);
    }
  }

  bool is_harmless(llvm::Instruction& each) const {
    if (each.isTerminator()) return each.getNumSuccessors() == 1;
    return slot_of(each) || llvm::isa<llvm::AllocaInst>(each) ||
           (!each.mayReadFromMemory() && llvm::isSafeToSpeculativelyExecute(&each));
  }

  /// Splits blocks so that a failed work-item runs each wholly or not at all. Gives those it runs.
  block_set split_by_attendance() {
    auto meetings = all<llvm::Instruction>(function_);
    std::erase_if(meetings, [](auto* each) { return !is_group_operation(*each); });
    const instruction_set needed = with_needs(llvm::to_vector(meetings));

    // A detour enters a loop by its header, so that the loop stays one.
    block_set attended{exit_};
    const llvm::LoopInfo loops{llvm::DominatorTree{function_}};
    for (const llvm::Instruction* each : needed)
      for (auto* loop = loops.getLoopFor(each->getParent()); loop; loop = loop->getParentLoop())
        attended.insert(loop->getHeader());

    block_set skipped;
    for (llvm::Instruction* each : all<llvm::Instruction>(function_)) {
      const bool attends = needed.contains(each) || each->getParent() == exit_;
      if (!attends && is_harmless(*each)) continue;
      if ((attends ? skipped : attended).contains(each->getParent()))
        each->getParent()->splitBasicBlock(each);
      (attends ? attended : skipped).insert(each->getParent());
    }
    return attended;
  }

  void add_detours(const block_set& attended) {
    const llvm::PostDominatorTree after{function_};
    const auto next_attended = [&](llvm::BasicBlock* block) {
      while (block && !attended.contains(block)) block = meeting_point(after, *block);
      return block ? block : exit_;
    };
    llvm::SetVector<llvm::BasicBlock*> reached;
    for (const failure& each : failures_) {
      llvm::IRBuilder<>{each.end}.CreateStore(builder_.getFalse(), alive_);
      each.end->setSuccessor(0, next_attended(each.end->getSuccessor(0)));
      reached.insert(each.end->getSuccessor(0));
    }
    for (std::size_t at = 0; at < reached.size(); ++at) {
      llvm::Instruction* branch = reached[at]->getTerminator();
      for (unsigned i = 0; i < branch->getNumSuccessors(); ++i) {
        llvm::BasicBlock* usual = branch->getSuccessor(i);
        llvm::BasicBlock* detour = next_attended(usual);
        reached.insert(detour);
        if (detour == usual) continue;
        branch->setSuccessor(i, new_block());
        builder_.CreateCondBr(is_alive(), usual, detour);
      }
    }
  }

  llvm::Value* is_alive() { return builder_.CreateLoad(builder_.getInt1Ty(), alive_); }

  /// A failed work-item brings zero to a group function, and its failure to a vote.
  void neutralise_operands() {
    for (llvm::CallInst* call : all<llvm::CallInst>(function_)) {
      if (!is_group_operation(*call) || call->getType()->isVoidTy()) continue;
      builder_.SetInsertPoint(call);
      const bool is_vote = call->getCalledOperand()->getName() == work_group_any;
      for (llvm::Use& operand : call->args())
        if (operand.getOperandNo() == 0 || !llvm::isa<llvm::Constant>(operand))
          operand.set(builder_.CreateSelect(
              is_alive(), operand,
              is_vote ? builder_.getInt32(1) : llvm::Constant::getNullValue(operand->getType())));
    }
  }

  llvm::Function& function_;
  llvm::IRBuilder<> builder_;
  block_set divergent_;
  // These two are found before the slots hide them.
  instruction_set memory_reads_; ///< Other than of the body.
  llvm::DenseMap<const llvm::Instruction*, llvm::SmallVector<const llvm::Value*>> variables_;
  llvm::SetVector<llvm::AllocaInst*> slots_;
  std::vector<failure> failures_;
  llvm::BasicBlock* exit_ = nullptr;
  llvm::AllocaInst* alive_ = nullptr;
};

} // namespace

// @clause{kernel-failure-contained}
void attend_meetings_after_failure(llvm::Function& function) {
  if (!blocks_with_group_operations(function).empty()) detours{function}.run();
}

} // namespace refsycl::compiler
