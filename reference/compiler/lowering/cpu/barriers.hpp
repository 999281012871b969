#pragma once

// A kernel's barriers, and what its vectors keep while they wait at them.

#include "lowering/cpu/entry.hpp"

namespace refsycl::compiler::cpu {

/// A value that is used after a barrier. Its uses read `variable`.
struct kept_value {
  const llvm::BasicBlock* defined_in;
  llvm::AllocaInst* variable;
  /// If all vectors have the same value, it is kept once: they read `shared`, and write `next`.
  llvm::AllocaInst *shared = nullptr, *next = nullptr;
  std::uint64_t frame_offset = 0;
};

struct barrier {
  /// The first ends with a branch to the second, which begins by getting the values back.
  llvm::BasicBlock *arrival, *resumption;
  std::vector<kept_value> kept{};
};

struct barriers {
  std::vector<barrier> all;
  /// Whether the vectors of a work-group are sure to reach the same barriers.
  bool are_in_step = true;
};

/// Makes each barrier an edge across which only variables are used. The entry block is then left
/// with what is the same throughout a work-group. The function must suit `flow`.
barriers split_at_barriers(entry& made);

/// Writes what a vector does with a kept value when it arrives at a barrier.
void save(llvm::IRBuilder<>& builder, const kept_value& value);

inline llvm::Value* frame_address(llvm::IRBuilder<>& builder, std::uint64_t offset) {
  return builder.CreatePtrAdd(ask(builder, position::frame), builder.getInt64(offset));
}

} // namespace refsycl::compiler::cpu
