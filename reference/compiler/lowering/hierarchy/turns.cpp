// Makes a hierarchical kernel one that every work-item runs. Its work-group takes turns:
//
//     do {
//       if (leader) next = the work-group scope, from where it stopped to a work-item scope or the
//       end barrier if (next != end) that work-item scope barrier
//     } while (next != end)
//
// Whatever the shape of the source, there are two barriers, and all work-items reach both.

#include "lowering/hierarchy/scopes.hpp"

#include <sycl/memory_model.hpp>

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace refsycl::compiler {
namespace hierarchy {
namespace {

using llvm::BasicBlock, llvm::Instruction, llvm::Value;

Value* local_variable(llvm::Module& module, llvm::Type* type) {
  const llvm::DataLayout& layout = module.getDataLayout();
  return local_block(module, layout.getTypeAllocSize(type), layout.getABITypeAlign(type).value());
}

class turn_loop {
public:
  turn_loop(llvm::Function& function, const scopes& parts)
      : function_(function), module_(*function.getParent()), scopes_(parts),
        builder_(function.getContext()) {}

  void build() {
    const auto failures = calls_to(function_, give_up);
    const auto returns = all<llvm::ReturnInst>(function_);
    BasicBlock& front = function_.front();
    BasicBlock* start = front.splitBasicBlock(front.getFirstNonPHIOrDbgOrAlloca());
    if (!failures.empty()) failed_ = local_variable(module_, builder_.getInt8Ty());

    front.getTerminator()->eraseFromParent();
    builder_.SetInsertPoint(&front);
    Value* ids = builder_.getInt64(0);
    for (const int axis : {0, 1, 2})
      ids = builder_.CreateOr(call("__refsycl_local_id", builder_.getInt64Ty(), axis), ids);
    is_leader_ = builder_.CreateIsNull(ids);
    write_loop(*start);

    for (const auto& [index, scope] : llvm::enumerate(scopes_.all)) {
      llvm::ConstantInt* turn = builder_.getInt32(index + 1);
      end_leaders_turn(*scope.first->getSinglePredecessor()->getTerminator(), turn);
      work_items_choice_->addCase(turn, scope.first);
      if (!scope.last) continue;
      leaders_choice_->addCase(turn, scope.last->getSingleSuccessor());
      scope.last->getTerminator()->setSuccessor(0, rejoin_);
    }
    for (llvm::ReturnInst* exit : returns) end_leaders_turn(*exit, end_);
    for (llvm::CallInst* failure : failures) put_off(*failure);
  }

private:
  llvm::CallInst* call(const char* name, llvm::Type* result, int argument) {
    llvm::FunctionCallee callee = module_.getOrInsertFunction(name, result, builder_.getInt32Ty());
    auto& declared = *llvm::cast<llvm::Function>(callee.getCallee());
    declared.setCallingConv(llvm::CallingConv::SPIR_FUNC);
    declared.setDoesNotThrow();
    if (result->isVoidTy()) declared.setConvergent();
    llvm::CallInst* made = builder_.CreateCall(callee, builder_.getInt32(argument));
    made->setCallingConv(declared.getCallingConv());
    return made;
  }

  void barrier() {
    call("__refsycl_work_group_barrier", builder_.getVoidTy(),
         static_cast<int>(sycl::memory_scope::work_group));
  }

  BasicBlock* new_block() { return BasicBlock::Create(function_.getContext(), "", &function_); }

  // @clause{hierarchical-group-once} @clause{model-hierarchical-memory}
  void write_loop(BasicBlock& start) {
    BasicBlock *front = builder_.GetInsertBlock(), *head = new_block(), *lead = new_block();
    BasicBlock* exit = new_block();
    builder_.CreateBr(head);
    builder_.SetInsertPoint(head);
    llvm::PHINode* last = builder_.CreatePHI(builder_.getInt32Ty(), 2);
    builder_.CreateCondBr(is_leader_, lead, meet_);

    builder_.SetInsertPoint(lead);
    leaders_choice_ = builder_.CreateSwitch(last, &start);
    if (failed_) stop_after_failure(*last, start);

    builder_.SetInsertPoint(meet_);
    barrier();
    Value* next = builder_.CreateLoad(builder_.getInt32Ty(), next_);
    work_items_choice_ = builder_.CreateSwitch(next, rejoin_);

    builder_.SetInsertPoint(rejoin_);
    barrier();
    builder_.CreateCondBr(builder_.CreateICmpEQ(next, end_), exit, head);
    last->addIncoming(end_, front);
    last->addIncoming(next, rejoin_);

    builder_.SetInsertPoint(exit);
    llvm::ReturnInst* end = builder_.CreateRetVoid();
    if (!failed_) return;
    builder_.SetInsertPoint(end);
    give_up_before(*llvm::SplitBlockAndInsertIfThen(has_failed(), end->getIterator(), true));
  }

  Value* has_failed() {
    return builder_.CreateIsNotNull(builder_.CreateLoad(builder_.getInt8Ty(), failed_));
  }

  void stop_after_failure(Value& last, BasicBlock& start) {
    builder_.SetInsertPoint(&start.front());
    builder_.CreateStore(builder_.getInt8(0), failed_);
    builder_.SetInsertPoint(leaders_choice_);
    Value* stops = builder_.CreateLogicalAnd(builder_.CreateICmpNE(&last, end_), has_failed());
    end_leaders_turn(*llvm::SplitBlockAndInsertIfThen(stops, leaders_choice_->getIterator(), true),
                     end_);
  }

  void end_leaders_turn(Instruction& terminator, Value* next) {
    builder_.SetInsertPoint(&terminator);
    builder_.CreateStore(next, next_);
    builder_.CreateBr(meet_);
    terminator.eraseFromParent();
  }

  /// The work-group ends after this turn, and only then gives up.
  /// @clause{kernel-failure-contained}
  void put_off(llvm::CallInst& failure) {
    BasicBlock* block = failure.getParent();
    block->erase(failure.getIterator(), block->end());
    builder_.SetInsertPoint(block);
    builder_.CreateStore(builder_.getInt8(1), failed_);
    Instruction* branch = builder_.CreateBr(rejoin_);
    if (!scopes_.of(block)) end_leaders_turn(*branch, end_);
  }

  llvm::Function& function_;
  llvm::Module& module_;
  const scopes& scopes_;
  llvm::IRBuilder<> builder_;
  /// A turn is the number of a work-item scope, from one. This also stands for the start.
  llvm::ConstantInt* const end_ = builder_.getInt32(0);
  Value* const next_ = local_variable(module_, builder_.getInt32Ty());
  Value *failed_ = nullptr, *is_leader_ = nullptr;
  BasicBlock *meet_ = new_block(), *rejoin_ = new_block();
  llvm::SwitchInst *leaders_choice_ = nullptr, *work_items_choice_ = nullptr;
};

/// Brings values to the uses that lie in a later turn. A value is computed again if it can be, and
/// otherwise passes through memory: local for the leader's values, private for a work-item's own.
class carried_values {
public:
  carried_values(llvm::Function& function, const scopes& parts)
      : function_(function), scopes_(parts), before_(function) {}

  void repair() {
    // No use changes until the end, since a copy is made from its original's operands.
    std::vector<std::pair<llvm::Use*, Value*>> changes;
    for (Instruction* user : all<Instruction>(function_))
      for (llvm::Use& use : user->operands()) {
        if (!llvm::isa<Instruction>(use) || before_.dominates(use.get(), use)) continue;
        const auto* phi = llvm::dyn_cast<llvm::PHINode>(user);
        BasicBlock* block = phi ? phi->getIncomingBlock(use) : user->getParent();
        const work_item_scope* scope = scopes_.of(block);
        changes.emplace_back(&use, at_start_of(scope ? *scope->first : *block, use));
      }
    for (const auto& [use, value] : changes) use->set(value);
  }

private:
  bool can_repeat(const Instruction& value) const {
    if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&value))
      return llvm::getUnderlyingObject(load->getPointerOperand(), 0) == function_.getArg(0);
    const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
    if (call && !llvm::isa<llvm::IntrinsicInst>(call) &&
        !call->getCalledOperand()->getName().starts_with("__refsycl_"))
      return false;
    return !llvm::isa<llvm::PHINode>(value) && !value.mayHaveSideEffects() &&
           !value.mayReadFromMemory();
  }

  Value* at_start_of(BasicBlock& block, Value* value) {
    auto* original = llvm::dyn_cast<Instruction>(value);
    if (!original || before_.properlyDominates(original->getParent(), &block)) return value;
    if (Value* known = copies_.lookup({&block, original})) return known;
    Instruction* next = starts_.try_emplace(&block, &*block.getFirstInsertionPt()).first->second;
    Value* copy = nullptr;
    llvm::IRBuilder<> builder{next};
    if (can_repeat(*original)) {
      Instruction* again = original->clone();
      for (llvm::Use& operand : again->operands()) operand.set(at_start_of(block, operand));
      again->insertBefore(next->getIterator());
      copy = again;
    } else {
      copy = builder.CreateTrunc(builder.CreateLoad(stored_type(*original), slot_of(*original)),
                                 original->getType());
    }
    return copies_[{&block, original}] = copy;
  }

  /// SPIR-V has no booleans in local memory.
  static llvm::Type* stored_type(const Value& value) {
    return value.getType()->isIntegerTy(1) ? llvm::Type::getInt8Ty(value.getContext())
                                           : value.getType();
  }

  Value* slot_of(Instruction& value) {
    Value*& slot = slots_[&value];
    if (slot) return slot;
    llvm::Type* type = stored_type(value);
    slot = scopes_.is_work_group(value) ? local_variable(*function_.getParent(), type)
                                        : temporary(value, type);
    llvm::IRBuilder<> builder{value.getParent()->getTerminator()};
    builder.CreateStore(builder.CreateZExt(&value, type), slot);
    return slot;
  }

  llvm::Function& function_;
  const scopes& scopes_;
  const llvm::DominatorTree before_;
  llvm::DenseMap<std::pair<BasicBlock*, Instruction*>, Value*> copies_;
  llvm::DenseMap<BasicBlock*, Instruction*> starts_;
  llvm::DenseMap<Instruction*, Value*> slots_;
};

} // namespace
} // namespace hierarchy

void take_turns(llvm::Function& function) {
  const hierarchy::scopes parts{function};
  hierarchy::turn_loop{function, parts}.build();
  describe_intrinsics(*function.getParent());
  hierarchy::carried_values{function, parts}.repair();
  for (const char* name : {hierarchy::begin_work_items, hierarchy::end_work_items})
    hierarchy::erase_calls(function, name);
}

} // namespace refsycl::compiler
