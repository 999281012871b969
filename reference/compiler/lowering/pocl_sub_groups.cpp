// PoCL makes each operation of a sub-group one of the whole work-group, so it goes wrong when some
// sub-groups make a call that others do not. Both remedies hang on specialisation constants.

#include "lowering/control_flow.hpp"
#include "lowering/passes.hpp"

#include <sycl/detail/abi/pocl_remedies.hpp>

#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <algorithm>
#include <functional>

namespace refsycl::compiler {
namespace {

// Numbers of the SPIR-V specification.
constexpr std::uint32_t work_group_scope = 2, sub_group_scope = 3, reduce = 0;

/// The first operand of a group operation is its scope.
bool is_sub_group_operation(const llvm::CallInst* call) {
  return is_group_operation(*call) &&
         llvm::cast<llvm::ConstantInt>(call->getArgOperand(0))->getZExtValue() == sub_group_scope;
}

bool might_part(llvm::Function& function, llvm::ArrayRef<llvm::CallInst*> calls) {
  block_set blocks;
  for (llvm::CallInst* call : calls) blocks.insert(call->getParent());
  llvm::PostDominatorTree after{function};
  const block_set divergent = divergent_branches(function);
  return llvm::any_of(controlling_branches(after, blocks),
                      [&](llvm::BasicBlock* block) { return divergent.contains(block); });
}

/// Sub-groups of one work-item need no such call: each result is the work-item's own value.
void allow_single_lanes(llvm::Function& function, llvm::ArrayRef<llvm::CallInst*> calls) {
  llvm::IRBuilder<> builder{&*function.front().getFirstNonPHIOrDbgOrAlloca()};
  llvm::Value* has_lanes =
      builder.CreateIsNull(spec_constant(builder, sycl::detail::pocl_single_lanes_id));
  for (llvm::CallInst* call : calls) {
    llvm::Instruction *together = nullptr, *alone = nullptr;
    llvm::SplitBlockAndInsertIfThenElse(has_lanes, call->getIterator(), &together, &alone);
    builder.SetInsertPoint(call->getNextNode());
    call->moveBefore(together->getIterator());
    if (call->getType()->isVoidTy()) {
      llvm::Type* number = builder.getInt32Ty();
      llvm::IRBuilder<>{alone}.CreateCall(
          function.getParent()->getOrInsertFunction("_Z21__spirv_MemoryBarrierii", call->getType(),
                                                    number, number),
          {call->getArgOperand(1), call->getArgOperand(2)});
      continue;
    }
    const bool shuffles = call->getCalledOperand()->getName().contains("Shuffle");
    llvm::PHINode* result = builder.CreatePHI(call->getType(), 2);
    call->replaceAllUsesWith(result);
    result->addIncoming(call, together->getParent());
    result->addIncoming(call->getArgOperand(shuffles ? 1 : 2), alone->getParent());
  }
}

/// The blocks of a second copy of the kernel, which runs in place of the first on PoCL alone.
llvm::SmallVector<llvm::BasicBlock*> copy_for_pocl(llvm::Function& function) {
  llvm::BasicBlock& entry = function.front();
  for (llvm::AllocaInst* variable : all<llvm::AllocaInst>(function))
    if (variable != &entry.front()) variable->moveBefore(entry.begin());
  llvm::BasicBlock* start = entry.splitBasicBlock(entry.getFirstNonPHIOrDbgOrAlloca());

  llvm::ValueToValueMapTy copy_of;
  llvm::SmallVector<llvm::BasicBlock*> copies;
  for (llvm::BasicBlock* block :
       llvm::to_vector(llvm::make_pointer_range(llvm::drop_begin(function))))
    copy_of[block] = copies.emplace_back(llvm::CloneBasicBlock(block, copy_of, "", &function));
  llvm::remapInstructionsInBlocks(copies, copy_of);

  entry.getTerminator()->eraseFromParent();
  llvm::IRBuilder<> builder{&entry};
  builder.CreateCondBr(builder.CreateIsNull(spec_constant(builder, sycl::detail::pocl_turns_id)),
                       start, copies.front());
  return copies;
}

/// The place to which every work-item comes before each group operation, and at its end. It brings
/// the number of the operation, or zero. All then make the call with the highest number together.
class turnstile {
public:
  explicit turnstile(llvm::Function& function) : builder_(function.getContext()) {
    auto* end = llvm::BasicBlock::Create(function.getContext(), "", &function);
    llvm::IRBuilder<>{end}.CreateRetVoid();
    builder_.SetInsertPoint(llvm::BasicBlock::Create(function.getContext(), "", &function));
    wanted_ = builder_.CreatePHI(builder_.getInt32Ty(), 0);
    llvm::CallInst* highest = call_spirv(builder_, "_Z17__spirv_GroupUMaxiij",
                                         builder_.getInt32Ty(), {work_group_scope, reduce, 0});
    highest->setArgOperand(2, wanted_);
    choice_ = builder_.CreateSwitch(highest, end);
  }

  /// Makes this place the one entry of the loop that the turns form.
  void wait_at_start(llvm::BasicBlock& first) {
    llvm::ConstantInt* number = next_number();
    choice_->addCase(number, first.splitBasicBlock(first.begin()));
    lead_here(first, number);
  }

  void wait_at_end(llvm::BasicBlock& last) { lead_here(last, builder_.getInt32(0)); }

  /// Gives the call a higher number than all before it.
  void wait_for(llvm::CallInst& call) {
    llvm::ConstantInt* number = next_number();
    llvm::BasicBlock* before = call.getParent();
    llvm::BasicBlock* turn = before->splitBasicBlock(&call);
    llvm::BasicBlock* after = turn->splitBasicBlock(call.getNextNode());
    lead_here(*before, number);
    choice_->addCase(number, turn);

    // The others bring zeros, since their operands may have no value yet, and drop the result.
    builder_.SetInsertPoint(&call);
    llvm::Value* takes_part = builder_.CreateICmpEQ(wanted_, number);
    for (llvm::Use& operand : call.args())
      if (llvm::isa<llvm::Instruction>(operand))
        operand.set(builder_.CreateSelect(takes_part, operand,
                                          llvm::Constant::getNullValue(operand->getType())));
    if (!call.use_empty()) {
      builder_.SetInsertPoint(after->begin());
      llvm::PHINode* result = builder_.CreatePHI(call.getType(), 1);
      call.replaceAllUsesWith(result);
      result->addIncoming(&call, turn);
    }
    llvm::ReplaceInstWithInst(turn->getTerminator(),
                              llvm::BranchInst::Create(after, wanted_->getParent(), takes_part));
    wanted_->addIncoming(wanted_, turn);
  }

private:
  llvm::ConstantInt* next_number() { return builder_.getInt32(choice_->getNumCases() + 1); }

  void lead_here(llvm::BasicBlock& block, llvm::Value* number) {
    llvm::ReplaceInstWithInst(block.getTerminator(),
                              llvm::BranchInst::Create(wanted_->getParent()));
    wanted_->addIncoming(number, &block);
  }

  llvm::IRBuilder<> builder_;
  llvm::PHINode* wanted_ = nullptr;
  llvm::SwitchInst* choice_ = nullptr;
};

/// Leads a value to these uses through a private variable, which holds only numbers.
void keep_in_variable(llvm::Instruction& value, llvm::ArrayRef<llvm::Use*> uses) {
  llvm::IRBuilder<> builder{&**value.getInsertionPointAfterDef()};
  llvm::Type* type = value.getType();
  llvm::Type* stored = type->isPointerTy()    ? builder.getInt64Ty()
                       : type->isIntegerTy(1) ? builder.getInt8Ty()
                                              : type;
  const auto convert = [&](llvm::Value* from, llvm::Type* to) {
    return type->isIntegerTy(1) ? builder.CreateZExtOrTrunc(from, to)
                                : builder.CreateBitOrPointerCast(from, to);
  };
  llvm::AllocaInst* variable = temporary(value, stored);
  builder.CreateStore(convert(&value, stored), variable);

  // A phi must have one value for all the edges from one block.
  llvm::SmallDenseMap<llvm::Instruction*, llvm::Value*> loaded_before;
  for (llvm::Use* use : uses) {
    auto* user = llvm::cast<llvm::Instruction>(use->getUser());
    if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(user))
      user = phi->getIncomingBlock(*use)->getTerminator();
    builder.SetInsertPoint(user);
    llvm::Value*& loaded = loaded_before[user];
    if (!loaded) loaded = convert(builder.CreateLoad(stored, variable), type);
    use->set(loaded);
  }
}

/// Variables, since phis would number the values times the operations.
void keep_values_across_turns(llvm::Function& function) {
  const llvm::DominatorTree before{function};
  for (llvm::Instruction* value : all<llvm::Instruction>(function)) {
    llvm::SmallVector<llvm::Use*> uses;
    for (llvm::Use& use : value->uses())
      if (!before.dominates(value, use)) uses.push_back(&use);
    if (!uses.empty()) keep_in_variable(*value, uses);
  }
}

void allow_turns(llvm::Function& function) {
  std::vector<llvm::CallInst*> calls;
  std::vector<llvm::Instruction*> ends;
  const auto blocks = copy_for_pocl(function);
  for (llvm::BasicBlock* block : blocks) {
    for (llvm::Instruction& each : *block)
      if (is_group_operation(each)) calls.push_back(llvm::cast<llvm::CallInst>(&each));
    if (llvm::succ_empty(block)) ends.push_back(block->getTerminator());
  }
  // An operation of the work-group gets its turn only once no sub-group waits for one of its own.
  // Among the rest the earliest goes first, so that sub-groups tend to meet again.
  turnstile meeting{function};
  for (const bool of_sub_group : {false, true})
    for (llvm::CallInst* call : llvm::reverse(calls))
      if (is_sub_group_operation(call) == of_sub_group) meeting.wait_for(*call);
  for (llvm::Instruction* end : ends) meeting.wait_at_end(*end->getParent());
  meeting.wait_at_start(*blocks.front());
  keep_values_across_turns(function);
}

} // namespace

bool remedy_parting_sub_groups(llvm::Function& function, const kernel_facts& facts) {
  auto calls = all<llvm::CallInst>(function);
  std::erase_if(calls, std::not_fn(is_sub_group_operation));
  if (calls.empty() || !might_part(function, calls)) return false;
  if (facts.traits.required_sub_group_size <= 1)
    allow_single_lanes(function, calls);
  else
    allow_turns(function);
  return true;
}

} // namespace refsycl::compiler
