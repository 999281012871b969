#include "lowering/cpu/flow.hpp"

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/IR/CFG.h>

#include <map>

namespace refsycl::compiler::cpu {

flow::flow(llvm::Function& function) : dominators_(function), loops_(dominators_) {
  put_in_order(function);
}

/// Its dominator, or the header of the outermost loop that has the dominator and lacks the block.
llvm::BasicBlock* flow::parent_of(llvm::BasicBlock& block) const {
  llvm::BasicBlock* parent = dominators_.getNode(&block)->getIDom()->getBlock();
  for (const llvm::Loop* loop = loops_.getLoopFor(parent); loop && !loop->contains(&block);
       loop = loop->getParentLoop())
    parent = loop->getHeader();
  return parent;
}

void flow::put_in_order(llvm::Function& function) {
  struct family {
    std::vector<llvm::BasicBlock*> in_loop, after_loop;
  };
  llvm::DenseMap<llvm::BasicBlock*, family> children;
  for (llvm::BasicBlock* block : llvm::ReversePostOrderTraversal<llvm::Function*>{&function}) {
    if (block->isEntryBlock()) continue;
    llvm::BasicBlock* parent = parent_of(*block);
    const llvm::Loop* loop = loops_.getLoopFor(parent);
    family& siblings = children[parent];
    (loop && !loop->contains(block) ? siblings.after_loop : siblings.in_loop).push_back(block);
  }
  for (std::vector<llvm::BasicBlock*> stack{&function.front()}; !stack.empty();) {
    llvm::BasicBlock* block = stack.back();
    stack.pop_back();
    places_[block] = order_.size();
    order_.push_back(block);
    llvm::append_range(stack, llvm::reverse(children[block].after_loop));
    llvm::append_range(stack, llvm::reverse(children[block].in_loop));
  }
}

// Follows the two ways until they are one again. Each block that is reached is labelled with the
// last place at which all who reach it were together.
bool flow::part_at(llvm::BasicBlock& block) {
  if (!parting_.insert(&block).second) return false;
  std::map<unsigned, const llvm::BasicBlock*> reached;
  const auto reach = [&](const llvm::BasicBlock* target, const llvm::BasicBlock* label) {
    const auto [known, is_new] = reached.try_emplace(place_of(target), label);
    if (is_new || known->second == label) return;
    joins_.insert(target);
    known->second = target;
  };
  const auto leave = [&](llvm::BasicBlock* from, const llvm::BasicBlock* label) {
    for (llvm::BasicBlock* next : llvm::successors(from)) {
      if (place_of(next) > place_of(from)) {
        reach(next, label ? label : next);
      } else if (const llvm::Loop* loop = loops_.getLoopFor(next); loop->contains(&block)) {
        // Some go round again while others have left.
        parting_loops_.insert(loop);
        llvm::SmallVector<llvm::BasicBlock*> exits;
        loop->getUniqueExitBlocks(exits);
        for (const llvm::BasicBlock* exit : exits) {
          joins_.insert(exit);
          reached[place_of(exit)] = exit;
        }
      }
    }
  };
  leave(&block, nullptr);
  // A lone exit of a loop is where all meet again, like any other last block.
  while (reached.size() > 1) {
    const auto [place, label] = *reached.begin();
    reached.erase(reached.begin());
    leave(order_[place], label);
  }
  return true;
}

/// The first candidate is next. `certain` is known to have parties.
void flow::pass_turn(places candidates, const llvm::BasicBlock* certain) {
  const unsigned next = candidates.extract(candidates.begin()).value();
  turn& its = turns_[next];
  its.may_be_empty |= order_[next] != certain && !candidates.empty();
  its.before.merge(candidates);
}

void flow::schedule() {
  turns_.assign(order_.size(), {});
  for (const auto& [place, block] : llvm::enumerate(order_)) {
    turn& own = turns_[place];
    own.may_be_empty = own.may_be_empty && !same_parties_as(*block);
    if (own.may_be_empty) pass_turn(own.before, nullptr);

    own.during = own.before;
    if (const llvm::Loop* loop = loops_.getLoopFor(block);
        parting_loops_.contains(loop) && loop->getHeader() == block) {
      llvm::SmallVector<llvm::BasicBlock*> exits;
      loop->getUniqueExitBlocks(exits);
      for (const llvm::BasicBlock* exit : exits) own.during.insert(place_of(exit));
    }

    places all_ways = own.during;
    for (const llvm::BasicBlock* next : llvm::successors(block)) {
      if (place_of(next) <= place) continue;
      places this_way = own.during;
      this_way.insert(place_of(next));
      all_ways.insert(place_of(next));
      if (!parts_at(block)) pass_turn(std::move(this_way), next);
    }
    if (parts_at(block)) pass_turn(std::move(all_ways), nullptr);
  }
}

llvm::BasicBlock* flow::next_if_empty(const llvm::BasicBlock* block) const {
  const turn& own = turns_[place_of(block)];
  return own.may_be_empty ? order_[*own.before.begin()] : nullptr;
}

llvm::BasicBlock* flow::same_parties_as(llvm::BasicBlock& block) const {
  const llvm::Loop* loop = loops_.getLoopFor(&block);
  if (block.isEntryBlock()) return nullptr;
  if (loop && loop->getHeader() == &block) {
    llvm::BasicBlock* before = loop->getLoopPreheader();
    const bool follows = before && place_of(before) + 1 == place_of(&block);
    return follows && !parting_loops_.contains(loop) ? before : nullptr;
  }
  llvm::BasicBlock* earlier = parent_of(block);
  while (loops_.getLoopFor(earlier) != loop) earlier = parent_of(*earlier);

  // Every way from there must lead here.
  const unsigned first = place_of(earlier), last = place_of(&block);
  for (unsigned place = first; place < last; ++place)
    for (const llvm::BasicBlock* next : llvm::successors(order_[place]))
      if (place_of(next) <= first || place_of(next) > last) return nullptr;
  return earlier;
}

} // namespace refsycl::compiler::cpu
