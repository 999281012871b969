#pragma once

// The vector code that is written for a kernel's instructions.

#include "lowering/cpu/entry.hpp"
#include "lowering/cpu/shapes.hpp"

namespace refsycl::compiler::cpu {

using values = llvm::SmallVector<llvm::Value*, 4>;

/// What stands for a value of the kernel. A part that is null can be made from the others.
struct lane_value {
  llvm::Value* first = nullptr; ///< Of a linear value.
  llvm::Value* holds = nullptr; ///< Whether a value that is not sure to be linear is so.
  llvm::Value* all = nullptr;
};

class lane_builder : public llvm::IRBuilder<> {
public:
  lane_builder(entry& target, const shapes& analysis)
      : IRBuilder(target.function->getContext()), made(target), shape_of(analysis),
        lanes(target.lanes()), layout(target.function->getDataLayout()) {}

  entry& made;
  const shapes& shape_of;
  const unsigned lanes;
  const llvm::DataLayout& layout;
  /// The lanes that run the current block, of which there is at least one. Null for all.
  llvm::Value* mask = nullptr;

  // lanes.cpp

  void define(const llvm::Value* original, lane_value parts) { defined_[original] = parts; }
  /// Defines a value by all its lanes, and tests them if it is guessed to be linear.
  void define_all(const llvm::Value* original, llvm::Value* all);
  llvm::Value* first(llvm::Value* original);
  llvm::Value* holds(llvm::Value* original);
  llvm::Value* all(llvm::Value* original);

  /// A vector of a number or pointer. Anything else becomes a structure or array of such vectors.
  llvm::Type* lanes_type(llvm::Type* type) const;
  llvm::Value* splat(llvm::Value* value);
  llvm::Value* spread(llvm::Value* first, std::int64_t stride);
  llvm::Value* blend(llvm::Value* condition, llvm::Value* yes, llvm::Value* no);
  llvm::Value* lane_of(llvm::Value* original, llvm::Value* lane);
  llvm::Value* with_lane(llvm::Value* all, llvm::Value* value, llvm::Value* lane);
  llvm::Value* slice(llvm::Value* vector, unsigned start, unsigned count);
  llvm::Value* concatenate(llvm::ArrayRef<llvm::Value*> parts);

  /// `mask`, also where that is null.
  llvm::Value* running();
  llvm::Value* first_running_lane() {
    return CreateBinaryIntrinsic(llvm::Intrinsic::cttz, as_bits(running()), getTrue());
  }
  llvm::Value* as_bits(llvm::Value* conditions);
  llvm::Value* any(llvm::Value* conditions) { return CreateIsNotNull(as_bits(conditions)); }
  llvm::Value* every(llvm::Value* conditions);
  llvm::Value* both(llvm::Value* left, llvm::Value* right);

  /// A copy of the instruction with other operands, which promises nothing of them.
  llvm::Value* copy(const llvm::Instruction& original, llvm::ArrayRef<llvm::Value*> operands,
                    llvm::Type* type = nullptr);
  /// The results of `usual` if the condition holds, and otherwise those of `rare`.
  values either(llvm::Value* condition, llvm::function_ref<values()> usual,
                llvm::function_ref<values()> rare);
  /// Runs the instructions for one lane after another, and gives the lanes of the last.
  llvm::Value* each_lane(llvm::ArrayRef<llvm::Instruction*> originals);

  // operations.cpp

  /// Writes the code of an instruction that is no phi, branch, load or store.
  void write(llvm::Instruction& original);
  /// Computes every lane of an instruction without effects.
  llvm::Value* widen(llvm::Instruction& original);

private:
  llvm::Value* extract(llvm::Value* all, llvm::Type* type, llvm::Value* lane);

  llvm::DenseMap<const llvm::Value*, lane_value> defined_;
  /// The lanes that have been computed on demand in `computed_in_`.
  llvm::DenseMap<const llvm::Value*, llvm::Value*> computed_;
  const llvm::BasicBlock* computed_in_ = nullptr;
};

// calls.cpp

/// Gives the lanes of the result, if there is one.
llvm::Value* write_call(lane_builder& builder, llvm::CallInst& call);

// atomics.cpp

llvm::Value* write_update(lane_builder& builder, llvm::AtomicRMWInst& update);

// access_groups.cpp

/// Loads or stores of neighbouring elements, in the order of their addresses. Null marks a gap.
using access_group = llvm::SmallVector<llvm::Instruction*, 4>;

/// The accesses of a block, by the one at whose place each group is written.
llvm::DenseMap<llvm::Instruction*, access_group> group_accesses(llvm::BasicBlock& block,
                                                                const lane_builder& builder);
/// The address of a load or a store, as a pointer and a constant number of bytes.
std::pair<llvm::Value*, std::int64_t> split_address(llvm::Instruction& access);
/// The bytes that a load or a store moves, or zero if it cannot be part of a vector's.
std::uint64_t element_size(const llvm::Instruction& access);

// addresses.cpp

/// A lane's address is `base + index * scale`. With no base, the indices are pointers.
struct scattered_address {
  llvm::Value *base = nullptr, *index = nullptr;
  std::uint64_t scale = 1;

  /// The address of one index, or the addresses of a vector of them.
  llvm::Value* at(lane_builder& builder, llvm::Value* indices) const;
  /// Loads a value of 4 or 8 bytes for each lane that runs, with the instructions of AVX2.
  llvm::Value* gather(lane_builder& builder, llvm::Type* type, llvm::Align alignment) const;
};

scattered_address scatter_address(lane_builder& builder, llvm::Value* address, std::int64_t offset);
/// Whether its lanes seem to lie whole rows of an array apart.
bool spans_rows(const shapes& shape_of, const llvm::Value* address);
/// Whether it is local or private memory, which has a margin and which no other thread uses.
bool is_own_memory(const llvm::Value* address);

// memory.cpp

void write_accesses(lane_builder& builder, const access_group& group);

} // namespace refsycl::compiler::cpu
