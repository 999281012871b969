#pragma once

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicInst.h>

namespace refsycl::compiler {

inline bool fits_a_lane(const llvm::Type* type) {
  return type->isPointerTy() || type->isFloatTy() || type->isDoubleTy() || type->isIntegerTy(1) ||
         type->isIntegerTy(8) || type->isIntegerTy(16) || type->isIntegerTy(32) ||
         type->isIntegerTy(64);
}

/// Which values of a loop differ between its iterations, and whether each has a vector form.
class lane_analysis {
public:
  lane_analysis(llvm::Loop& loop, llvm::ScalarEvolution& evolution)
      : loop_(loop), evolution_(evolution) {
    for (llvm::PHINode& counter : loop.getHeader()->phis()) varying_.insert(&counter);
    for (std::size_t i = 0; i < varying_.size(); ++i)
      for (llvm::User* user : varying_[i]->users())
        if (loop.contains(llvm::cast<llvm::Instruction>(user))) varying_.insert(user);
  }

  bool varies(llvm::Value* value) const { return varying_.contains(value); }

  /// What a counter of the loop gains in each iteration, if that is a constant.
  const llvm::SCEVConstant* step_of(llvm::PHINode& counter) const {
    if (!counter.getType()->isIntegerTy()) return nullptr;
    const auto* series = llvm::dyn_cast<llvm::SCEVAddRecExpr>(evolution_.getSCEV(&counter));
    return series && series->getLoop() == &loop_
               ? llvm::dyn_cast<llvm::SCEVConstant>(series->getStepRecurrence(evolution_))
               : nullptr;
  }

  /// Whether neighbouring work-items load or store neighbouring elements.
  bool is_contiguous(llvm::Instruction& access) const {
    const auto size = access.getDataLayout().getTypeAllocSize(llvm::getLoadStoreType(&access));
    return stride(evolution_.getSCEV(llvm::getLoadStorePointerOperand(&access))) ==
           static_cast<std::int64_t>(size.getFixedValue());
  }

  bool allows_lockstep() const {
    if (!loop_.isLoopSimplifyForm() || loop_.getExitingBlock() != loop_.getLoopLatch() ||
        !llvm::isa<llvm::BranchInst>(loop_.getLoopLatch()->getTerminator()) ||
        llvm::isa<llvm::SCEVCouldNotCompute>(evolution_.getBackedgeTakenCount(&loop_)))
      return false;
    for (llvm::PHINode& counter : loop_.getHeader()->phis())
      if (!step_of(counter)) return false;
    for (llvm::BasicBlock* block : loop_.blocks())
      for (llvm::Instruction& each : *block)
        if (&each != loop_.getLoopLatch()->getTerminator() && !allows(each)) return false;
    return true;
  }

private:
  bool allows(llvm::Instruction& each) const {
    if (each.isAtomic() || each.isVolatile()) return false;
    if (const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&each);
        call && call->isAssumeLikeIntrinsic() && call->getType()->isVoidTy())
      return true;
    if (!varies(&each))
      return llvm::isa<llvm::BranchInst, llvm::SwitchInst>(each) ||
             (!each.isTerminator() && !each.mayHaveSideEffects());
    if (each.isTerminator() || !llvm::all_of(each.operand_values(), [](llvm::Value* operand) {
          return fits_a_lane(operand->getType());
        }))
      return false;
    if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(each)) {
      // A gather in an inner loop can cost more than the lanes gain.
      const bool inner = llvm::any_of(loop_, [&](llvm::Loop* sub) { return sub->contains(&each); });
      const llvm::Type* type = llvm::getLoadStoreType(&each);
      return fits_a_lane(type) && !type->isIntegerTy(1) && (!inner || is_contiguous(each));
    }
    if (!fits_a_lane(each.getType())) return false;
    if (const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(&each)) {
      const llvm::Intrinsic::ID id = call->getIntrinsicID();
      return llvm::isTriviallyVectorizable(id) &&
             llvm::all_of(call->args(), [&](const llvm::Use& argument) {
               return llvm::isVectorIntrinsicWithScalarOpAtArg(id, argument.getOperandNo(), nullptr)
                          ? !varies(argument)
                          : argument->getType() == call->getType();
             });
    }
    return llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::CmpInst, llvm::CastInst,
                     llvm::SelectInst, llvm::FreezeInst, llvm::GetElementPtrInst, llvm::PHINode>(
        each);
  }

  bool varies(const llvm::SCEV* value) const {
    return llvm::SCEVExprContains(value, [&](const llvm::SCEV* part) {
      if (const auto* unknown = llvm::dyn_cast<llvm::SCEVUnknown>(part))
        return varies(unknown->getValue());
      const auto* series = llvm::dyn_cast<llvm::SCEVAddRecExpr>(part);
      return series && series->getLoop() == &loop_;
    });
  }

  /// The difference between the values of neighbouring work-items, if that is a constant.
  std::optional<std::int64_t> stride(const llvm::SCEV* value) const {
    if (!varies(value)) return 0;
    const auto* series = llvm::dyn_cast<llvm::SCEVAddRecExpr>(value);
    if (series && series->getLoop() == &loop_) {
      const auto* step = llvm::dyn_cast<llvm::SCEVConstant>(series->getStepRecurrence(evolution_));
      return step ? step->getAPInt().trySExtValue() : std::nullopt;
    }
    if (!series && !llvm::isa<llvm::SCEVAddExpr>(value)) return std::nullopt;
    // A sum, or an inner loop's series, of which only one term or the start may vary.
    const auto terms = value->operands();
    const auto varying_term = [&](const llvm::SCEV* term) { return varies(term); };
    if (llvm::count_if(terms, varying_term) != 1 || (series && !varies(series->getStart())))
      return std::nullopt;
    return stride(*llvm::find_if(terms, varying_term));
  }

  llvm::Loop& loop_;
  llvm::ScalarEvolution& evolution_;
  llvm::SetVector<llvm::Value*> varying_;
};

} // namespace refsycl::compiler
