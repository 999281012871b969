#pragma once

// The two scopes of a hierarchical kernel. Once all is inlined, a work-item scope is what lies
// between a call of `begin_work_items` and one of `end_work_items`. The rest is the work-group
// scope.

#include "lowering/passes.hpp"

namespace refsycl::compiler::hierarchy {

inline constexpr const char* begin_work_items = "__refsycl_begin_work_items";
inline constexpr const char* end_work_items = "__refsycl_end_work_items";
/// Takes the address of a variable, which the optimiser must then leave in memory.
inline constexpr const char* pin = "__refsycl_pin";

struct work_item_scope {
  llvm::BasicBlock* first;          ///< It has one predecessor, which leads nowhere else.
  llvm::BasicBlock* last = nullptr; ///< Likewise one successor. Null if the scope never ends.
};

class scopes {
public:
  /// Gives each of the two calls a block of its own.
  explicit scopes(llvm::Function& function);

  /// Null in the work-group scope.
  const work_item_scope* of(const llvm::BasicBlock* block) const {
    const auto found = index_.find(block);
    return found != index_.end() ? &all[found->second] : nullptr;
  }
  bool is_work_group(const llvm::Instruction& instruction) const {
    return !of(instruction.getParent());
  }

  std::vector<work_item_scope> all;

private:
  llvm::DenseMap<const llvm::BasicBlock*, std::size_t> index_;
};

void erase_calls(llvm::Function& function, llvm::StringRef name);

} // namespace refsycl::compiler::hierarchy
