// The headers mark the loop over a row of work-items. Its iterations share memory only through
// atomics, or else race, so any interleaving of them is correct if the loop has no atomics.

#include "host/lockstep.hpp"

#include "host/lane_analysis.hpp"

#include <sycl/detail/abi/compiler_names.hpp>

#include <llvm/Analysis/LoopIterator.h>
#include <llvm/Analysis/OptimizationRemarkEmitter.h>
#include <llvm/Analysis/TargetTransformInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/Cloning.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

#include <map>

namespace refsycl::compiler {
namespace {

bool is_mark(const llvm::Instruction& each) {
  const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&each);
  llvm::StringRef text;
  return call && call->getIntrinsicID() == llvm::Intrinsic::annotation &&
         llvm::getConstantStringInfo(call->getArgOperand(1), text) &&
         text == sycl::detail::compiler_names::work_item_mark;
}

/// Puts a copy of the loop in front of it, which computes the first lane as before and all lanes as
/// vectors. The original runs the work-items that are left, at least one, and so keeps its results.
class lockstep_loop {
public:
  lockstep_loop(llvm::Loop& loop, const lane_analysis& analysis, unsigned lanes)
      : loop_(loop), analysis_(analysis), lanes_(lanes), builder_(loop.getHeader()->getContext()) {}

  void build(llvm::LoopInfo& loops, llvm::ScalarEvolution& evolution) {
    llvm::LoopBlocksRPO order{&loop_};
    order.perform(&loops);
    for (llvm::PHINode& counter : loop_.getHeader()->phis())
      steps_[&counter] = analysis_.step_of(counter)->getValue();
    for (llvm::BasicBlock* block : order)
      for (llvm::Instruction& each : *block)
        if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(each) && analysis_.is_contiguous(each))
          contiguous_.insert(&each);
    llvm::Instruction* entry = loop_.getLoopPreheader()->getTerminator();
    llvm::Value* all_but_one = llvm::SCEVExpander{evolution, "lockstep"}.expandCodeFor(
        evolution.getBackedgeTakenCount(&loop_), nullptr, entry);

    llvm::SmallVector<llvm::BasicBlock*> blocks;
    for (llvm::BasicBlock* block : order)
      copies_[block] = blocks.emplace_back(
          llvm::CloneBasicBlock(block, copies_, ".lockstep", block->getParent()));
    llvm::remapInstructionsInBlocks(blocks, copies_);

    for (llvm::BasicBlock* block : order)
      for (llvm::Instruction& each : *block)
        if (analysis_.varies(&each) && !each.isTerminator()) widen(each);
    for (llvm::PHINode* join : joins_) connect(*join);
    repeat(*entry, all_but_one);
  }

private:
  llvm::Value* first_lane(llvm::Value* original) const {
    llvm::Value* copy = copies_.lookup(original);
    return copy ? copy : original;
  }

  llvm::Value* all_lanes(llvm::Value* original) {
    return analysis_.varies(original) ? vectors_.at(original)
                                      : builder_.CreateVectorSplat(lanes_, first_lane(original));
  }

  llvm::Type* vector_of(llvm::Type* type) const { return llvm::FixedVectorType::get(type, lanes_); }

  void widen(llvm::Instruction& original) {
    auto& copy = *llvm::cast<llvm::Instruction>(first_lane(&original));
    builder_.SetInsertPoint(&copy);
    if (auto* join = llvm::dyn_cast<llvm::PHINode>(&original)) {
      vectors_[join] = widen_join(*join, copy);
    } else if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(original)) {
      vectors_[&original] = widen_access(original);
    } else if (!original.getType()->isVoidTy()) {
      vectors_[&original] = widen_operation(original);
    }
    if (copy.getType()->isVoidTy()) copy.eraseFromParent();
  }

  llvm::Value* widen_join(llvm::PHINode& join, llvm::Instruction& copy) {
    llvm::Type* type = vector_of(join.getType());
    if (!steps_.contains(&join)) {
      joins_.push_back(&join);
      return builder_.CreatePHI(type, join.getNumIncomingValues());
    }
    builder_.SetInsertPoint(copy.getParent()->getFirstInsertionPt());
    llvm::Value* offsets = builder_.CreateMul(builder_.CreateStepVector(type),
                                              builder_.CreateVectorSplat(lanes_, steps_[&join]));
    return builder_.CreateAdd(builder_.CreateVectorSplat(lanes_, &copy), offsets);
  }

  llvm::Value* widen_access(llvm::Instruction& access) {
    llvm::Value* address = llvm::getLoadStorePointerOperand(&access);
    const llvm::Align alignment = llvm::getLoadStoreAlignment(&access);
    const bool contiguous = contiguous_.contains(&access);
    if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&access)) {
      llvm::Value* values = all_lanes(store->getValueOperand());
      if (contiguous) return builder_.CreateAlignedStore(values, first_lane(address), alignment);
      return builder_.CreateMaskedScatter(values, all_lanes(address), alignment);
    }
    llvm::Type* type = vector_of(access.getType());
    if (contiguous) return builder_.CreateAlignedLoad(type, first_lane(address), alignment);
    return builder_.CreateMaskedGather(type, all_lanes(address), alignment);
  }

  llvm::Value* widen_operation(llvm::Instruction& original) {
    llvm::Type* type = vector_of(original.getType());
    if (auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&original)) {
      llvm::SmallVector<llvm::Value*> arguments;
      for (const llvm::Use& each : call->args())
        arguments.push_back(llvm::isVectorIntrinsicWithScalarOpAtArg(call->getIntrinsicID(),
                                                                     each.getOperandNo(), nullptr)
                                ? first_lane(each)
                                : all_lanes(each));
      return builder_.CreateIntrinsic(type, call->getIntrinsicID(), arguments,
                                      llvm::isa<llvm::FPMathOperator>(call) ? call : nullptr);
    }
    llvm::Instruction* wide = original.clone();
    wide->mutateType(type);
    wide->dropUnknownNonDebugMetadata();
    for (llvm::Use& operand : wide->operands())
      operand.set(llvm::isa<llvm::GetElementPtrInst>(wide) && !analysis_.varies(operand)
                      ? first_lane(operand)
                      : all_lanes(operand));
    return builder_.Insert(wide);
  }

  void connect(llvm::PHINode& join) {
    auto& wide = *llvm::cast<llvm::PHINode>(vectors_.at(&join));
    for (const llvm::Use& value : join.incoming_values()) {
      auto* from = llvm::cast<llvm::BasicBlock>(first_lane(join.getIncomingBlock(value)));
      builder_.SetInsertPoint(from->getTerminator());
      const int earlier = wide.getBasicBlockIndex(from); // A switch may have several edges here.
      wide.addIncoming(earlier < 0 ? all_lanes(value) : wide.getIncomingValue(earlier), from);
    }
  }

  /// Makes the copy run while more work-items are left than it has lanes.
  void repeat(llvm::Instruction& entry, llvm::Value* all_but_one) {
    llvm::BasicBlock *header = loop_.getHeader(), *before = entry.getParent();
    auto* body = llvm::cast<llvm::BasicBlock>(first_lane(header));
    auto* latch = llvm::cast<llvm::BasicBlock>(first_lane(loop_.getLoopLatch()));
    auto* test = llvm::BasicBlock::Create(header->getContext(), "lockstep", header->getParent());
    entry.replaceSuccessorWith(header, test);
    latch->getTerminator()->eraseFromParent();

    const auto count = [&](llvm::Value* start, const llvm::APInt& step) {
      builder_.SetInsertPoint(test);
      llvm::PHINode* counter = builder_.CreatePHI(start->getType(), 2);
      builder_.SetInsertPoint(latch);
      counter->addIncoming(start, before);
      counter->addIncoming(builder_.CreateAdd(counter, builder_.getInt(step * lanes_)), latch);
      return counter;
    };
    for (llvm::PHINode& original : header->phis()) {
      llvm::PHINode* counter =
          count(original.getIncomingValueForBlock(before), steps_[&original]->getValue());
      auto* copy = llvm::cast<llvm::Instruction>(first_lane(&original));
      copy->replaceAllUsesWith(counter);
      copy->eraseFromParent();
      original.setIncomingValueForBlock(before, counter);
      original.replaceIncomingBlockWith(before, test);
    }
    builder_.SetInsertPoint(&entry);
    llvm::PHINode* left = count(builder_.CreateZExtOrTrunc(all_but_one, builder_.getInt64Ty()),
                                llvm::APInt::getAllOnes(64));
    builder_.CreateBr(test);
    builder_.SetInsertPoint(test);
    builder_.CreateCondBr(builder_.CreateICmpUGE(left, builder_.getInt64(lanes_)), body, header);
  }

  llvm::Loop& loop_;
  const lane_analysis& analysis_;
  unsigned lanes_;
  llvm::IRBuilder<> builder_;
  llvm::ValueToValueMapTy copies_;
  std::map<llvm::Value*, llvm::Value*> vectors_;
  std::map<llvm::PHINode*, llvm::ConstantInt*> steps_;
  std::vector<llvm::PHINode*> joins_;
  llvm::SmallPtrSet<llvm::Instruction*, 16> contiguous_;
};

struct lockstep_pass : llvm::PassInfoMixin<lockstep_pass> {
  bool vectorises;

  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Function& function,
                              llvm::FunctionAnalysisManager& analyses) const {
    llvm::SetVector<llvm::BasicBlock*> marked;
    bool has_variables = false;
    for (llvm::Instruction& each : llvm::make_early_inc_range(llvm::instructions(function))) {
      has_variables = has_variables || llvm::isa<llvm::AllocaInst>(each);
      if (!is_mark(each)) continue;
      marked.insert(each.getParent());
      each.eraseFromParent();
    }
    if (marked.empty()) return llvm::PreservedAnalyses::all();
    // A private variable in memory has one place, which the work-items use in turn.
    if (vectorises && !has_variables && !function.hasOptNone())
      for (llvm::BasicBlock* block : marked) vectorise(*block, marked, analyses);
    return llvm::PreservedAnalyses::none();
  }

  static void vectorise(llvm::BasicBlock& block, const llvm::SetVector<llvm::BasicBlock*>& marked,
                        llvm::FunctionAnalysisManager& analyses) {
    llvm::Function& function = *block.getParent();
    analyses.invalidate(function, llvm::PreservedAnalyses::none());
    auto& loops = analyses.getResult<llvm::LoopAnalysis>(function);
    llvm::Loop* loop = loops.getLoopFor(&block);
    if (!loop || loop->isInnermost() ||
        llvm::count_if(marked, [&](auto* other) { return loop->contains(other); }) != 1)
      return;
    auto& evolution = analyses.getResult<llvm::ScalarEvolutionAnalysis>(function);
    llvm::simplifyLoop(loop, &analyses.getResult<llvm::DominatorTreeAnalysis>(function), &loops,
                       &evolution, nullptr, nullptr, false);
    const lane_analysis analysis{*loop, evolution};
    if (!analysis.allows_lockstep()) return;
    const auto bits = analyses.getResult<llvm::TargetIRAnalysis>(function).getRegisterBitWidth(
        llvm::TargetTransformInfo::RGK_FixedWidthVector);
    const unsigned lanes = std::max<unsigned>(bits.getFixedValue() / 32, 8);
    llvm::OptimizationRemarkEmitter{&function, nullptr}.emit([&] {
      return llvm::OptimizationRemark{"refsycl-lockstep", "Lockstep",
                                      loop->getSubLoops().front()->getStartLoc(), &block}
             << llvm::ore::NV("Lanes", lanes) << " work-items run this loop in lockstep";
    });
    lockstep_loop{*loop, analysis, lanes}.build(loops, evolution);
  }
};

} // namespace

void add_lockstep_pass(llvm::PassBuilder& builder) {
  builder.registerVectorizerStartEPCallback([](llvm::FunctionPassManager& passes,
                                               llvm::OptimizationLevel level) {
    passes.addPass(lockstep_pass{{}, level.getSpeedupLevel() > 1 && !level.isOptimizingForSize()});
  });
}

} // namespace refsycl::compiler
