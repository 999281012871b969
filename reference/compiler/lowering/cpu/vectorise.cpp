// The control flow of the vector code. A block has a mask of the lanes that wait at it, and a phi
// has variables that the edges assign, which LLVM then turns into phis again.

#include "lowering/cpu/lanes.hpp"

#include <llvm/IR/MDBuilder.h>
#include <llvm/IR/ProfDataUtils.h>

namespace refsycl::compiler::cpu {
namespace {

class vectoriser {
public:
  explicit vectoriser(entry& made)
      : function_(*made.function), paths_(function_), shapes_(paths_, made.lanes()),
        builder_(made, shapes_) {
    paths_.schedule();
  }

  // @clause{native-cpu-divergence}
  void run() {
    const auto old = llvm::to_vector(llvm::make_pointer_range(function_));
    prologue_ = llvm::BasicBlock::Create(function_.getContext(), "", &function_, old.front());
    for (std::size_t i = 0; i < paths_.order().size(); ++i) starts_.push_back(new_block());
    llvm::BranchInst::Create(starts_.front(), prologue_);
    for (llvm::BasicBlock* block : paths_.order()) {
      const slow_spots before = builder_.made.slow;
      if (is_rare(*block)) rare_.insert(block);
      write(*block);
      if (rare_.contains(block)) builder_.made.slow = before;
    }
    for (llvm::BasicBlock* block : old) block->dropAllReferences();
    for (llvm::BasicBlock* block : old) block->eraseFromParent();
  }

private:
  /// Where the parts of a phi's value wait for it.
  struct phi_variables {
    llvm::AllocaInst *first = nullptr, *holds = nullptr, *all = nullptr;
  };

  llvm::BasicBlock* new_block() {
    return llvm::BasicBlock::Create(function_.getContext(), "", &function_);
  }

  llvm::AllocaInst* variable(llvm::Constant* empty) {
    llvm::IRBuilder<> at{prologue_->getTerminator()};
    llvm::AllocaInst* made = at.CreateAlloca(empty->getType());
    at.CreateStore(empty, made);
    return made;
  }

  llvm::Value* read(llvm::AllocaInst* from) {
    return builder_.CreateLoad(from->getAllocatedType(), from);
  }

  /// Leaves nothing behind that would seem to live until the next round of a loop.
  llvm::Value* take(llvm::AllocaInst* from) {
    if (!from) return nullptr;
    llvm::Value* value = read(from);
    builder_.CreateStore(llvm::PoisonValue::get(value->getType()), from);
    return value;
  }

  llvm::Constant* no_lanes() {
    return llvm::Constant::getNullValue(builder_.lanes_type(builder_.getInt1Ty()));
  }

  /// Null if the block's mask is known without one.
  llvm::AllocaInst* mask_variable(llvm::BasicBlock& block) {
    const auto [found, is_new] = mask_variables_.try_emplace(&block);
    if (is_new && !paths_.waiting_during(&block).empty() && !paths_.same_parties_as(block))
      found->second = variable(no_lanes());
    return found->second;
  }

  phi_variables variables_of(const llvm::PHINode& phi) {
    const auto [found, is_new] = phi_variables_.try_emplace(&phi);
    if (!is_new) return found->second;
    const auto of_type = [&](llvm::Type* type) { return variable(llvm::PoisonValue::get(type)); };
    const shape own = shapes_.of(&phi);
    const bool is_linear = own.is_linear && !paths_.is_join(phi.getParent());
    if (is_linear) found->second.first = of_type(phi.getType());
    if (is_linear && !own.is_sure) found->second.holds = of_type(builder_.getInt1Ty());
    if (!is_linear || !own.is_sure) found->second.all = of_type(builder_.lanes_type(phi.getType()));
    return found->second;
  }

  void write(llvm::BasicBlock& block) {
    builder_.SetInsertPoint(starts_[paths_.place_of(&block)]);
    builder_.SetCurrentDebugLocation(block.getFirstNonPHIIt()->getDebugLoc());
    enter(block);
    const auto groups = group_accesses(block, builder_);
    for (llvm::Instruction& each : llvm::make_range(block.getFirstNonPHIIt(), block.end())) {
      builder_.SetCurrentDebugLocation(each.getDebugLoc());
      if (auto* branch = llvm::dyn_cast<llvm::BranchInst>(&each))
        leave(block, *branch);
      else if (each.isTerminator())
        builder_.CreateRetVoid();
      else if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(each))
        builder_.write(each);
      else if (const auto group = groups.find(&each); group != groups.end())
        write_accesses(builder_, group->second);
    }
  }

  /// Whether every way to the block has a branch that is said to be unlikely.
  bool is_rare(const llvm::BasicBlock& block) const {
    return !llvm::pred_empty(&block) &&
           llvm::all_of(llvm::predecessors(&block), [&](const llvm::BasicBlock* from) {
             std::uint64_t taken = 0, other = 0;
             if (rare_.contains(from)) return true;
             if (!llvm::extractBranchWeights(*from->getTerminator(), taken, other)) return false;
             if (from->getTerminator()->getSuccessor(0) != &block) std::swap(taken, other);
             return taken * 100 < other;
           });
  }

  /// How often some lane reaches a block, against how often none does.
  llvm::MDNode* weights_of(const llvm::BasicBlock& block) {
    llvm::MDBuilder weights{function_.getContext()};
    return rare_.contains(&block) ? weights.createUnlikelyBranchWeights()
                                  : weights.createBranchWeights(7, 1);
  }

  void enter(llvm::BasicBlock& block) {
    builder_.mask = nullptr;
    if (llvm::AllocaInst* waiting = mask_variable(block)) {
      builder_.mask = read(waiting);
      builder_.CreateStore(no_lanes(), waiting);
    } else if (!paths_.waiting_during(&block).empty()) {
      builder_.mask = masks_.at(paths_.same_parties_as(block));
    }
    masks_[&block] = builder_.mask;

    llvm::SmallVector<lane_value> arrived;
    for (const llvm::PHINode& phi : block.phis()) {
      const phi_variables parts = variables_of(phi);
      arrived.push_back({take(parts.first), take(parts.holds), take(parts.all)});
    }
    if (const llvm::BasicBlock* next = paths_.next_if_empty(&block)) {
      llvm::BasicBlock* body = new_block();
      builder_.CreateCondBr(builder_.any(builder_.running()), body, starts_[paths_.place_of(next)],
                            weights_of(block));
      builder_.SetInsertPoint(body);
    }
    for (const auto [phi, parts] : llvm::zip_equal(block.phis(), arrived))
      parts.first ? builder_.define(&phi, parts) : builder_.define_all(&phi, parts.all);
  }

  /// Sends these lanes along an edge.
  void send(llvm::BasicBlock& from, llvm::BasicBlock& to, llvm::Value* lanes) {
    for (const llvm::PHINode& phi : to.phis()) {
      llvm::Value* value = phi.getIncomingValueForBlock(&from);
      const phi_variables parts = variables_of(phi);
      if (parts.first) builder_.CreateStore(builder_.first(value), parts.first);
      if (parts.holds) builder_.CreateStore(builder_.holds(value), parts.holds);
      if (!parts.all) continue;
      llvm::Value* all = builder_.all(value);
      if (paths_.is_join(&to)) all = builder_.blend(lanes, all, read(parts.all));
      builder_.CreateStore(all, parts.all);
    }
    if (llvm::AllocaInst* waiting = mask_variable(to))
      builder_.CreateStore(builder_.CreateOr(read(waiting), lanes), waiting);
  }

  /// The start of the first block at which lanes may wait, once some have gone to `targets`.
  llvm::BasicBlock* next_after(llvm::BasicBlock& block, llvm::ArrayRef<llvm::BasicBlock*> targets) {
    const flow::places& waiting = paths_.waiting_during(&block);
    unsigned next = waiting.empty() ? UINT_MAX : *waiting.begin();
    for (const llvm::BasicBlock* target : targets) next = std::min(next, paths_.place_of(target));
    return starts_[next];
  }

  void leave(llvm::BasicBlock& block, llvm::BranchInst& branch) {
    if (paths_.parts_at(&block)) return part(block, branch);
    llvm::SmallVector<llvm::BasicBlock*> edges{builder_.GetInsertBlock()};
    if (branch.isConditional()) {
      edges = {new_block(), new_block()};
      builder_.CreateCondBr(builder_.first(branch.getCondition()), edges[0], edges[1])
          ->copyMetadata(branch, llvm::LLVMContext::MD_prof);
    }
    for (const auto& [index, edge] : llvm::enumerate(edges)) {
      llvm::BasicBlock* target = branch.getSuccessor(index);
      builder_.SetInsertPoint(edge);
      send(block, *target, builder_.running());
      builder_.CreateBr(next_after(block, target));
    }
  }

  void part(llvm::BasicBlock& block, llvm::BranchInst& branch) {
    llvm::Value* condition = builder_.CreateFreeze(builder_.all(branch.getCondition()));
    const std::array targets{branch.getSuccessor(0), branch.getSuccessor(1)};
    const std::array lanes{builder_.both(builder_.running(), condition),
                           builder_.both(builder_.running(), builder_.CreateNot(condition))};
    for (const unsigned way : {0, 1}) send(block, *targets[way], lanes[way]);
    for (const unsigned way : {0, 1}) {
      if (paths_.place_of(targets[way]) > paths_.place_of(&block)) continue;
      builder_.CreateCondBr(builder_.any(lanes[way]), starts_[paths_.place_of(targets[way])],
                            next_after(block, targets[1 - way]));
      return;
    }
    builder_.CreateBr(next_after(block, targets));
  }

  llvm::Function& function_;
  flow paths_;
  const shapes shapes_;
  lane_builder builder_;
  llvm::BasicBlock* prologue_ = nullptr;
  std::vector<llvm::BasicBlock*> starts_; ///< Of the new code of each block, by its place.
  llvm::SmallPtrSet<const llvm::BasicBlock*, 8> rare_;
  llvm::DenseMap<const llvm::BasicBlock*, llvm::Value*> masks_;
  llvm::DenseMap<const llvm::BasicBlock*, llvm::AllocaInst*> mask_variables_;
  llvm::DenseMap<const llvm::PHINode*, phi_variables> phi_variables_;
};

} // namespace

void vectorise(entry& made) { vectoriser{made}.run(); }

} // namespace refsycl::compiler::cpu
