// PoCL turns the code between two barriers into a loop over the work-items, and its default way of
// doing so has faults. The remedies here hang on a specialisation constant that only a runtime on
// PoCL sets, so every other driver folds them away. docs/lowering.adoc describes the faults.

#include "lowering/control_flow.hpp"
#include "lowering/passes.hpp"

#include <sycl/detail/abi/pocl_remedies.hpp>

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>

namespace refsycl::compiler {
namespace {

/// How a kernel's control flow fares under PoCL's default method.
class kernel_shape {
public:
  explicit kernel_shape(llvm::Function& function)
      : function_(function), before_(function), loops_(before_) {
    for (llvm::Loop* loop : llvm::to_vector(loops_))
      llvm::simplifyLoop(loop, &before_, &loops_, nullptr, nullptr, nullptr, false);
    after_.recalculate(function);
    divergent_ = divergent_branches(function);
    meetings_ = blocks_with_group_operations(function);
  }

  bool has_barriers() const { return !meetings_.empty() || !loops_given_barriers().empty(); }

  bool is_handled_well() {
    return are_reached_together(loops_given_barriers()) &&
           llvm::all_of(controlling_branches(after_, meetings_), [&](llvm::BasicBlock* block) {
             return !divergent_.contains(block) && only_counts_rounds(*block);
           });
  }

private:
  bool are_reached_together(const block_set& blocks) {
    return llvm::none_of(controlling_branches(after_, blocks),
                         [&](llvm::BasicBlock* block) { return divergent_.contains(block); });
  }

  /// Whether a branch is the one exit of a loop, at its end, or skips a loop of no rounds.
  bool only_counts_rounds(const llvm::BasicBlock& block) const {
    return llvm::any_of(loops_.getLoopsInPreorder(), [&](const llvm::Loop* loop) {
      return (loop->getExitingBlock() == &block && loop->getLoopLatch() == &block) ||
             loop->getLoopGuardBranch() == block.getTerminator();
    });
  }

  /// The headers of the loops into which PoCL puts barriers of its own. It takes a block to be run
  /// by all work-items or by none if any one way to it is, whatever the other ways are.
  block_set loops_given_barriers() const {
    llvm::SetVector<llvm::BasicBlock*> trusted;
    trusted.insert(&function_.front());
    for (std::size_t i = 0; i < trusted.size(); ++i)
      if (!divergent_.contains(trusted[i]))
        trusted.insert_range(llvm::successors(trusted[i]));
      else if (llvm::BasicBlock* next = meeting_point(after_, *trusted[i]))
        trusted.insert(next);

    block_set headers;
    for (const llvm::Loop* loop : loops_.getLoopsInPreorder())
      if (loop->isInnermost() && trusted.contains(loop->getHeader()) && loop->getExitingBlock() &&
          !divergent_.contains(loop->getExitingBlock()))
        headers.insert(loop->getHeader());
    return headers;
  }

  llvm::Function& function_;
  llvm::DominatorTree before_;
  llvm::LoopInfo loops_;
  llvm::PostDominatorTree after_;
  block_set divergent_, meetings_;
};

/// A zero that PoCL recognises only once it has made its loops and put in the work-group's size.
llvm::Instruction* late_zero(llvm::Function& function) {
  llvm::IRBuilder<> builder{&*function.front().getFirstNonPHIOrDbgOrAlloca()};
  llvm::Value* on_pocl = spec_constant(builder, sycl::detail::pocl_remedies_id);
  llvm::Value* size =
      call_spirv(builder, "_Z28__spirv_BuiltInWorkgroupSizei", builder.getInt64Ty(), {0});
  return llvm::cast<llvm::Instruction>(builder.CreateMul(
      builder.CreateAShr(size, 32), builder.CreateZExt(on_pocl, builder.getInt64Ty())));
}

/// PoCL takes its other method for a kernel with a barrier in a loop of two exits. This adds such a
/// loop, which never runs.
void ask_for_other_method(llvm::Function& function) {
  llvm::Instruction* zero = late_zero(function);
  llvm::Instruction* start = zero->getNextNode();
  llvm::IRBuilder<> builder{start};
  llvm::Instruction* end =
      llvm::SplitBlockAndInsertIfThen(builder.CreateIsNotNull(zero), start->getIterator(), true);
  llvm::BasicBlock* first = end->getParent();
  end->eraseFromParent();
  auto* second = llvm::BasicBlock::Create(function.getContext(), "", &function);
  auto* exit = llvm::BasicBlock::Create(function.getContext(), "", &function);
  llvm::IRBuilder<>{exit}.CreateRetVoid();

  constexpr std::uint32_t work_group = 2, acquire_and_release_local_memory = 0x108;
  for (const auto& [block, next] : {std::pair{first, second}, {second, first}}) {
    builder.SetInsertPoint(block);
    call_spirv(builder, "_Z22__spirv_ControlBarrieriii", builder.getVoidTy(),
               {work_group, work_group, acquire_and_release_local_memory});
    // That method gives each work-item its own copy only of a variable that outlives a barrier, yet
    // runs work-items side by side. A load of less than a word would get the word split, and with
    // it a load of PoCL's own variables, which it then fails to replace.
    for (llvm::AllocaInst* variable : all<llvm::AllocaInst>(function))
      builder.CreateLoad(variable->getAllocatedType()->getArrayElementType(), variable, true);
    llvm::Value* unknown = builder.CreateLoad(builder.getInt8Ty(), function.getArg(1), true);
    builder.CreateCondBr(builder.CreateIsNull(unknown), exit, next);
  }
}

/// The values that may be used on the far side of a barrier, be it the kernel's or PoCL's.
llvm::SetVector<llvm::Instruction*> travelling_values(llvm::Function& function) {
  llvm::DenseMap<const llvm::Value*, unsigned> stretch_of;
  unsigned stretch = 0;
  for (const llvm::Instruction& each : llvm::instructions(function)) {
    stretch_of[&each] = stretch;
    if (each.isTerminator() || is_group_operation(each)) ++stretch;
  }
  llvm::SetVector<llvm::Instruction*> found;
  for (llvm::Instruction& each : llvm::instructions(function))
    for (const llvm::Use& use : each.uses()) {
      const llvm::User* user = use.getUser();
      const auto* phi = llvm::dyn_cast<llvm::PHINode>(user);
      if (phi && !phi->hasConstantOrUndefValue())
        user = phi->getIncomingBlock(use)->getTerminator();
      // PoCL may yet turn a private variable into values.
      const auto* store = llvm::dyn_cast<llvm::StoreInst>(user);
      if (stretch_of[user] != stretch_of[&each] ||
          (store && store->getPointerAddressSpace() == space::private_))
        found.insert(&each);
    }
  return found;
}

bool reads_constant(const llvm::LoadInst& load) {
  const llvm::Value* origin = llvm::getUnderlyingObject(load.getPointerOperand(), 0);
  const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(origin);
  return origin == load.getFunction()->getArg(0) || (variable && variable->isConstant());
}

/// Rather than save a value across a barrier, PoCL computes it again, loads and all. It never
/// repeats a call, so each such load is passed through one that changes nothing.
void pin_loads(llvm::Function& function) {
  auto sources = travelling_values(function);
  std::vector<llvm::LoadInst*> loads;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    llvm::Instruction* each = sources[i];
    if (auto* load = llvm::dyn_cast<llvm::LoadInst>(each); load && !reads_constant(*load))
      loads.push_back(load);
    else if (!llvm::isa<llvm::PHINode>(each) && !is_group_operation(*each))
      for (llvm::Value* operand : each->operand_values())
        if (auto* source = llvm::dyn_cast<llvm::Instruction>(operand)) sources.insert(source);
  }
  if (loads.empty()) return;

  llvm::Value* zero = late_zero(function);
  for (llvm::LoadInst* load : loads) {
    const auto uses = llvm::to_vector(llvm::make_pointer_range(load->uses()));
    llvm::IRBuilder<> builder{load->getNextNode()};
    llvm::Type* bits = builder.getIntNTy(load->getDataLayout().getTypeSizeInBits(load->getType()));
    llvm::Value* same = builder.CreateBinaryIntrinsic(llvm::Intrinsic::umax,
                                                      builder.CreateBitOrPointerCast(load, bits),
                                                      builder.CreateTrunc(zero, bits));
    same = builder.CreateBitOrPointerCast(same, load->getType());
    for (llvm::Use* use : uses) use->set(same);
  }
}

} // namespace

void remedy_pocl(llvm::Function& function, bool needs_other_method) {
  kernel_shape shape{function};
  // PoCL inlines some of the functions that are kept, with whatever is in them.
  if (needs_other_method || !callees_of(function).empty() || !shape.is_handled_well())
    ask_for_other_method(function);
  else if (shape.has_barriers())
    pin_loads(function);
}

} // namespace refsycl::compiler
