// What makes PTX fast, and changes no defined result but by fusing.

#include "lowering/passes.hpp"

#include <llvm/Analysis/AssumptionCache.h>
#include <llvm/Analysis/CycleAnalysis.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/Analysis/ScopedNoAliasAA.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicsNVPTX.h>
#include <llvm/IR/PatternMatch.h>
#include <llvm/Transforms/Utils/LoopUtils.h>

namespace refsycl::compiler {
namespace {

bool may_be_fused(const llvm::Instruction& each) {
  return llvm::is_contained(
      {llvm::Instruction::FMul, llvm::Instruction::FAdd, llvm::Instruction::FSub},
      each.getOpcode());
}

/// Whether an address is surely in a work-item's or a work-group's own memory.
bool is_not_global(const llvm::Value* address) {
  llvm::SmallVector<const llvm::Value*> origins;
  llvm::getUnderlyingObjects(address, origins, nullptr, 0);
  return llvm::all_of(origins, [](const llvm::Value* origin) {
    return llvm::isa<llvm::AllocaInst>(origin) ||
           origin->getType()->getPointerAddressSpace() == space::local;
  });
}

/// Shuffles, votes and barriers, which count as writes only so that they keep their place.
bool only_meets(const llvm::CallInst& call) {
  const llvm::StringRef name = call.getCalledOperand()->getName();
  return call.onlyAccessesInaccessibleMemory() || name.starts_with("llvm.nvvm.bar") ||
         (llvm::isa<llvm::IntrinsicInst>(call) &&
          llvm::cast<llvm::IntrinsicInst>(call).isAssumeLikeIntrinsic());
}

/// All that may write global memory. Empty if the kernel may also see what others write meanwhile.
std::optional<std::vector<const llvm::Instruction*>> global_writes(llvm::Function& function) {
  std::vector<const llvm::Instruction*> writes;
  for (const llvm::Instruction& each : llvm::instructions(function)) {
    if (!each.mayWriteToMemory()) continue;
    const llvm::Value* target = llvm::getLoadStorePointerOperand(&each);
    if (const auto* update = llvm::dyn_cast<llvm::AtomicRMWInst>(&each))
      target = update->getPointerOperand();
    else if (const auto* exchange = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&each))
      target = exchange->getPointerOperand();
    else if (const auto* block = llvm::dyn_cast<llvm::MemIntrinsic>(&each))
      target = block->getRawDest();
    else if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&each); call && only_meets(*call))
      continue;
    if (target == nullptr) return std::nullopt; // A fence, or a function that was kept.
    if (!is_not_global(target)) writes.push_back(&each);
  }
  return writes;
}

/// A scope that begins anew in each turn of a loop says nothing of two different turns.
llvm::SmallPtrSet<const llvm::Metadata*, 8> repeated_scopes(llvm::Function& function) {
  llvm::CycleInfo cycles;
  cycles.compute(function);
  llvm::SmallPtrSet<const llvm::Metadata*, 8> scopes;
  for (const auto* start : all<llvm::NoAliasScopeDeclInst>(function))
    if (cycles.getCycleDepth(start->getParent()) != 0)
      scopes.insert_range(start->getScopeList()->operands());
  return scopes;
}

/// Whether several turns of a loop could wait for global memory at once.
bool gains_from_unrolling(const llvm::Loop& loop) {
  constexpr std::size_t longest_body = 100;
  if (!loop.isInnermost() || loop.getExitingBlock() == nullptr ||
      loop.getExitingBlock() != loop.getLoopLatch() ||
      llvm::hasUnrollTransformation(&loop) != llvm::TM_Unspecified)
    return false;
  std::size_t size = 0;
  bool reads = false, reads_constants = false, writes = false;
  for (const llvm::BasicBlock* block : loop.blocks())
    for (const llvm::Instruction& each : *block) {
      const auto* call = llvm::dyn_cast<llvm::CallInst>(&each);
      if (++size > longest_body || each.isAtomic() || each.isVolatile() ||
          (call != nullptr && call->isConvergent()))
        return false;
      const llvm::Value* address = llvm::getLoadStorePointerOperand(&each);
      if (address == nullptr || is_not_global(address)) continue;
      (llvm::isa<llvm::StoreInst>(each) ? writes : reads) = true;
      reads_constants = reads_constants || each.hasMetadata(llvm::LLVMContext::MD_invariant_load);
    }
  return reads_constants || (reads && !writes);
}

} // namespace

// @clause{cuda-fused-arithmetic}
void allow_fusing(llvm::Function& function) {
  for (llvm::Instruction& each : llvm::instructions(function))
    if (may_be_fused(each)) each.setHasAllowContract(true);
}

// @clause{half-arithmetic}
void keep_halves_apart(llvm::Function& function) {
  for (llvm::Instruction& each : llvm::instructions(function))
    if (may_be_fused(each) && each.getType()->getScalarType()->isHalfTy())
      each.setHasAllowContract(false);
}

void mark_read_only_loads(llvm::Function& function) {
  const auto writes = global_writes(function);
  if (!writes) return;
  const auto repeated = repeated_scopes(function);
  const auto excludes = [&](const llvm::Instruction& inside, const llvm::Instruction& outside) {
    const llvm::MDNode* others = outside.getMetadata(llvm::LLVMContext::MD_noalias);
    if (others == nullptr) return false;
    llvm::SmallVector<llvm::Metadata*> lasting{others->operands()};
    llvm::erase_if(lasting, [&](const llvm::Metadata* scope) { return repeated.contains(scope); });
    return !llvm::ScopedNoAliasAAResult::mayAliasInScopes(
        inside.getMetadata(llvm::LLVMContext::MD_alias_scope),
        llvm::MDNode::get(function.getContext(), lasting));
  };
  // Loads of one pointer share their scopes, so few are compared with the writes.
  std::map<std::pair<const llvm::MDNode*, const llvm::MDNode*>, bool> verdicts;
  for (llvm::LoadInst* load : all<llvm::LoadInst>(function)) {
    if (!load->isSimple() || load->getPointerAddressSpace() != space::global) continue;
    const auto [verdict, is_new] =
        verdicts.try_emplace({load->getMetadata(llvm::LLVMContext::MD_alias_scope),
                              load->getMetadata(llvm::LLVMContext::MD_noalias)});
    if (is_new)
      verdict->second = llvm::all_of(*writes, [&](const llvm::Instruction* write) {
        return excludes(*load, *write) || excludes(*write, *load);
      });
    if (verdict->second)
      load->setMetadata(llvm::LLVMContext::MD_invariant_load,
                        llvm::MDNode::get(function.getContext(), {}));
  }
}

bool mark_loops_to_unroll(llvm::Function& function) {
  llvm::DominatorTree dominators{function};
  llvm::LoopInfo loops{dominators};
  const llvm::TargetLibraryInfoImpl known_functions{function.getParent()->getTargetTriple()};
  llvm::TargetLibraryInfo library{known_functions};
  llvm::AssumptionCache assumptions{function};
  llvm::ScalarEvolution evolution{function, library, assumptions, dominators, loops};
  const auto divides_by_step = [](const llvm::SCEV* part) {
    const auto* quotient = llvm::dyn_cast<llvm::SCEVUDivExpr>(part);
    return quotient != nullptr && !llvm::isa<llvm::SCEVConstant>(quotient->getRHS());
  };
  const auto has_costly_count = [&](const llvm::Loop* loop) {
    const llvm::SCEV* turns = evolution.getBackedgeTakenCount(loop);
    return !llvm::isa<llvm::SCEVCouldNotCompute>(turns) &&
           llvm::SCEVExprContains(turns, divides_by_step);
  };
  bool any = false;
  for (llvm::Loop* loop : loops.getLoopsInPreorder())
    if (gains_from_unrolling(*loop) && has_costly_count(loop)) {
      llvm::addStringMetadataToLoop(loop, "llvm.loop.unroll.count", 4);
      any = true;
    }
  return any;
}

// A sum that cancels a constant is a multiple of the last places of its terms, so it is zero or is
// not much smaller than they are.
void drop_subnormal_checks(llvm::Function& function) {
  using namespace llvm::PatternMatch;
  for (llvm::IntrinsicInst* call : all<llvm::IntrinsicInst>(function)) {
    const llvm::APFloat* term = nullptr;
    if (call->getIntrinsicID() == llvm::Intrinsic::nvvm_rsqrt_approx_f &&
        match(call->getArgOperand(0), m_FAdd(m_Value(), m_APFloat(term))) &&
        term->convertToFloat() >= 0x1p-60F)
      replace(*call, llvm::IRBuilder<>{call}.CreateIntrinsic(
                         llvm::Intrinsic::nvvm_rsqrt_approx_ftz_f, {call->getArgOperand(0)}));
  }
}

// OpenCL C lets a division of floats err by 2.5 ulp, and libclc is written for that.
void relax_divisions(llvm::Function& function) {
  for (llvm::BinaryOperator* division : all<llvm::BinaryOperator>(function))
    if (division->getOpcode() == llvm::Instruction::FDiv && division->getType()->isFloatTy() &&
        llvm::cast<llvm::FPMathOperator>(division)->getFPAccuracy() >= 2)
      replace(*division, llvm::IRBuilder<>{division}.CreateIntrinsic(
                             llvm::Intrinsic::nvvm_div_full,
                             {division->getOperand(0), division->getOperand(1)}));
}

void fix_work_group_size(llvm::Function& function, const sycl::detail::extent& size) {
  for (const auto [axis, id] : llvm::enumerate(std::array{
           llvm::Intrinsic::nvvm_read_ptx_sreg_ntid_x, llvm::Intrinsic::nvvm_read_ptx_sreg_ntid_y,
           llvm::Intrinsic::nvvm_read_ptx_sreg_ntid_z}))
    for (llvm::IntrinsicInst* call : all<llvm::IntrinsicInst>(function))
      if (call->getIntrinsicID() == id)
        replace(*call, llvm::ConstantInt::get(call->getType(), size[axis]));
}

} // namespace refsycl::compiler
