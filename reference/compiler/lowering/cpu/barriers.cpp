#include "lowering/cpu/barriers.hpp"

#include "lowering/cpu/flow.hpp"

#include <llvm/ADT/DenseSet.h>
#include <llvm/Analysis/ValueTracking.h>

namespace refsycl::compiler::cpu {
namespace {

using llvm::Instruction;

bool is_pure(const Instruction& instruction) {
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
    const auto* from =
        llvm::dyn_cast<llvm::Argument>(llvm::getUnderlyingObject(load->getPointerOperand(), 0));
    return from && from->onlyReadsMemory();
  }
  return !instruction.mayReadOrWriteMemory();
}

bool can_move(const Instruction& instruction) {
  return is_pure(instruction) && llvm::isSafeToSpeculativelyExecute(&instruction);
}

/// A mask is kept as the words that the processor has for it.
llvm::Type* type_in_frame(llvm::Type* type) {
  return type->isVectorTy() && type->isIntOrIntVectorTy(1) ? type->getWithNewBitWidth(32) : type;
}

llvm::Align alignment_in_frame(const llvm::AllocaInst& variable) {
  return std::min(
      variable.getDataLayout().getPrefTypeAlign(type_in_frame(variable.getAllocatedType())),
      llvm::Align{64});
}

class splitter {
public:
  explicit splitter(entry& made) : made_(made), function_(*made.function) {}

  // @clause{native-cpu-barriers}
  barriers run() {
    const auto calls = calls_to(function_, "__refsycl_work_group_barrier");
    function_.front().splitBasicBlock(function_.front().begin());
    if (calls.empty()) return {};
    find_differences(calls);
    for (llvm::CallInst* call : calls) cut(*call);

    const auto originals = all<Instruction>(function_);
    std::vector<std::pair<Instruction*, llvm::SmallVector<std::pair<barrier*, llvm::Value*>>>>
        repeated;
    std::vector<Instruction*> others;
    for (Instruction* value : originals) {
      if (value->getParent()->isEntryBlock() || value->use_empty()) continue;
      if (int budget = most_repeated; !differs_.contains(value) || !can_repeat(value, budget)) {
        others.push_back(value);
        continue;
      }
      auto& copies = repeated.emplace_back(value, 0).second;
      for (barrier* crossed : crossed_by(*value))
        copies.emplace_back(crossed, repeat(value, *crossed->resumption));
    }
    for (Instruction* value : others) keep(*value);
    for (const auto& [value, copies] : repeated) {
      if (copies.empty()) continue;
      llvm::AllocaInst* variable = demote(*value);
      for (const auto& [crossed, copy] : copies)
        llvm::IRBuilder<>{crossed->resumption->getTerminator()}.CreateStore(copy, variable);
    }
    return std::move(result_);
  }

private:
  /// So many instructions are cheaper to run again than a value is to keep.
  static constexpr int most_repeated = 3;

  /// Finds the values in which vectors may differ, and moves to the entry block those that never
  /// change.
  void find_differences(const std::vector<llvm::CallInst*>& calls) {
    flow paths{function_};
    const auto differs = [&](const llvm::Value* value) { return differs_.contains(value); };
    for (bool changed = true; std::exchange(changed, false);)
      for (llvm::BasicBlock* block : paths.order())
        for (const Instruction& each : *block) {
          const bool is_mixed = llvm::isa<llvm::PHINode>(each) && paths.is_join(block);
          if (!is_position(each) && is_pure(each) && !is_mixed &&
              llvm::none_of(each.operand_values(), differs))
            continue;
          changed |= each.isTerminator() ? paths.part_at(*block) : differs_.insert(&each).second;
        }
    paths.schedule();
    result_.are_in_step = llvm::all_of(calls, [&](const llvm::CallInst* call) {
      return paths.waiting_during(call->getParent()).empty();
    });

    for (llvm::BasicBlock* block : llvm::drop_begin(paths.order()))
      for (Instruction& each : llvm::make_early_inc_range(*block))
        if (!differs(&each) && can_move(each) && llvm::all_of(each.operand_values(), is_lasting)) {
          each.dropUBImplyingAttrsAndMetadata();
          each.moveBefore(function_.front().getTerminator()->getIterator());
        }
  }

  static bool is_lasting(const llvm::Value* value) {
    const auto* instruction = llvm::dyn_cast<Instruction>(value);
    return !instruction || instruction->getParent()->isEntryBlock();
  }

  bool is_shared(const llvm::Value* value) const {
    return result_.are_in_step && !differs_.contains(value);
  }

  void cut(llvm::CallInst& call) {
    llvm::BasicBlock* arrival = call.getParent();
    llvm::BasicBlock* resumption = arrival->splitBasicBlock(&call);
    resumption->splitBasicBlock(&call);
    call.eraseFromParent();
    numbers_[resumption] = result_.all.size();
    result_.all.push_back({arrival, resumption});
  }

  bool can_repeat(const llvm::Value* value, int& budget) const {
    if (is_lasting(value) || is_shared(value) || is_position(*value)) return true;
    const auto& instruction = *llvm::cast<Instruction>(value);
    if (--budget < 0) return false;
    return can_move(instruction) && !llvm::isa<llvm::FreezeInst>(instruction) &&
           llvm::all_of(instruction.operand_values(),
                        [&](auto* each) { return can_repeat(each, budget); });
  }

  llvm::Value* repeat(llvm::Value* value, llvm::BasicBlock& block) {
    if (is_lasting(value) || is_shared(value)) return value;
    Instruction* copy = llvm::cast<Instruction>(value)->clone();
    for (llvm::Use& operand : copy->operands()) operand.set(repeat(operand, block));
    copy->insertBefore(block.getTerminator()->getIterator());
    return copy;
  }

  static llvm::BasicBlock* block_of(const llvm::Use& use) {
    const auto* phi = llvm::dyn_cast<llvm::PHINode>(use.getUser());
    return phi ? phi->getIncomingBlock(use) : llvm::cast<Instruction>(use.getUser())->getParent();
  }

  /// The barriers on the ways from a value to its uses.
  llvm::SmallVector<barrier*> crossed_by(Instruction& value) {
    llvm::SmallSetVector<llvm::BasicBlock*, 16> live;
    const auto reach = [&](llvm::BasicBlock* block) {
      if (block != value.getParent()) live.insert(block);
    };
    for (const llvm::Use& use : value.uses()) reach(block_of(use));
    llvm::SmallVector<barrier*> crossed;
    for (std::size_t i = 0; i < live.size(); ++i) {
      if (numbers_.contains(live[i])) crossed.push_back(&result_.all[numbers_[live[i]]]);
      for (llvm::BasicBlock* before : llvm::predecessors(live[i])) reach(before);
    }
    return crossed;
  }

  llvm::AllocaInst* demote(Instruction& value) {
    llvm::AllocaInst* variable = temporary(value, value.getType());
    for (llvm::Use& use : llvm::make_early_inc_range(value.uses())) {
      llvm::BasicBlock* block = block_of(use);
      if (block == value.getParent()) continue;
      auto* user = llvm::cast<Instruction>(use.getUser());
      llvm::IRBuilder<> builder{llvm::isa<llvm::PHINode>(user) ? block->getTerminator() : user};
      use.set(builder.CreateLoad(value.getType(), variable));
    }
    llvm::IRBuilder<>{&**value.getInsertionPointAfterDef()}.CreateStore(&value, variable);
    return variable;
  }

  void keep(Instruction& value) {
    const auto crossed = crossed_by(value);
    if (crossed.empty()) return;
    kept_value kept{value.getParent(), demote(value)};
    llvm::Type* stored = type_in_frame(value.getType());
    const llvm::Align alignment = alignment_in_frame(*kept.variable);
    if (is_shared(&value)) {
      kept.shared = temporary(value, value.getType());
      kept.next = temporary(value, value.getType());
    } else {
      kept.frame_offset =
          made_.reserve(function_.getDataLayout().getTypeAllocSize(stored), alignment);
    }
    for (barrier* each : crossed) {
      each->kept.push_back(kept);
      llvm::IRBuilder<> builder{&each->resumption->front()};
      llvm::Value* back =
          kept.shared ? builder.CreateLoad(value.getType(), kept.shared)
                      : builder.CreateAlignedLoad(stored, frame_address(builder, kept.frame_offset),
                                                  alignment);
      builder.CreateStore(back->getType() == value.getType() ? back : builder.CreateIsNeg(back),
                          kept.variable);
    }
  }

  entry& made_;
  llvm::Function& function_;
  barriers result_;
  llvm::DenseSet<const llvm::Value*> differs_;
  llvm::DenseMap<const llvm::BasicBlock*, std::size_t> numbers_; ///< Of each resumption's barrier.
};

} // namespace

barriers split_at_barriers(entry& made) { return splitter{made}.run(); }

void save(llvm::IRBuilder<>& builder, const kept_value& value) {
  llvm::Type* type = value.variable->getAllocatedType();
  llvm::Value* now = builder.CreateLoad(type, value.variable);
  if (value.next) {
    builder.CreateStore(now, value.next);
    return;
  }
  now = builder.CreateSExt(now, type_in_frame(type));
  builder.CreateAlignedStore(now, frame_address(builder, value.frame_offset),
                             alignment_in_frame(*value.variable));
}

} // namespace refsycl::compiler::cpu
