#pragma once

// The control flow of a function that several parties run together: the lanes of a vector, or the
// vectors of a work-group. Where they part, the blocks run one after another in a fixed order, each
// for the parties that wait at it. A branch that all take alike stays a branch.

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

#include <set>
#include <vector>

namespace refsycl::compiler::cpu {

/// The function must have one return and no switch, and loops in simplified and LCSSA form.
class flow {
public:
  /// Blocks, by their places in `order`.
  using places = std::set<unsigned>;

  explicit flow(llvm::Function& function);

  /// Each block comes after its predecessors, back edges aside. A loop is contiguous, and so are
  /// the blocks that one dominates within its loop.
  const std::vector<llvm::BasicBlock*>& order() const { return order_; }
  unsigned place_of(const llvm::BasicBlock* block) const { return places_.at(block); }

  /// Notes that the parties may leave a block by different edges. False if that was known.
  bool part_at(llvm::BasicBlock& block);
  bool parts_at(const llvm::BasicBlock* block) const { return parting_.contains(block); }
  /// Whether those that run it together may have come by different edges, or at different times.
  bool is_join(const llvm::BasicBlock* block) const { return joins_.contains(block); }

  /// Works out the answers below. Call it after the last `part_at`.
  void schedule();
  /// Where the other parties may be while a block runs. Empty if all run it.
  const places& waiting_during(const llvm::BasicBlock* block) const {
    return turns_[place_of(block)].during;
  }
  /// If a block's turn may come with nobody there, the block that is then next. Otherwise null.
  llvm::BasicBlock* next_if_empty(const llvm::BasicBlock* block) const;
  /// An earlier block that exactly the same parties have run, or null.
  llvm::BasicBlock* same_parties_as(llvm::BasicBlock& block) const;

private:
  struct turn {
    places before, during;
    bool may_be_empty = false;
  };

  void put_in_order(llvm::Function& function);
  llvm::BasicBlock* parent_of(llvm::BasicBlock& block) const;
  void pass_turn(places candidates, const llvm::BasicBlock* certain);

  llvm::DominatorTree dominators_;
  llvm::LoopInfo loops_;
  std::vector<llvm::BasicBlock*> order_;
  llvm::DenseMap<const llvm::BasicBlock*, unsigned> places_;
  llvm::SmallPtrSet<const llvm::BasicBlock*, 16> parting_, joins_;
  llvm::SmallPtrSet<const llvm::Loop*, 4> parting_loops_; ///< Left at different times.
  std::vector<turn> turns_;
};

} // namespace refsycl::compiler::cpu
