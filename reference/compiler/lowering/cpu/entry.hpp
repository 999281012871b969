#pragma once

// The steps that make one `cpu_entry` of a kernel. docs/lowering.adoc explains them.

#include "lowering/cpu/positions.hpp"
#include "lowering/passes.hpp"

#include <sycl/detail/abi/cpu_kernel.hpp>

namespace refsycl::compiler::cpu {

/// Of 32 bits each, under AVX2.
inline constexpr unsigned words_in_register = 8;

inline constexpr const char* sub_group_barrier = "__refsycl_sub_group_barrier";
/// An intrinsic of library/cpu_math.cxx.
inline constexpr const char* rsqrt_estimate = "__refsycl_rsqrt_estimate";

/// The instructions that an entry may use.
struct instruction_set {
  processor target;
  std::uint32_t architecture = 0;
  bool has_avx2 = false, has_fma = false, has_avx512 = false;
};

/// What a vector does one lane at a time, counted in the places of the code.
struct slow_spots {
  unsigned gathers = 0, scatters = 0, calls = 0, atomics = 0;
  /// Whether each lane reads a row of its own, so that many lanes evict each other from the cache.
  bool walks_rows = false;
};

/// An entry in the making.
struct entry {
  const kernel* source = nullptr;
  instruction_set set;
  /// The steps add to its sizes.
  sycl::detail::cpu_entry description;
  /// Whether each row of a work-group starts a new vector. Sub-groups that show cannot be so.
  bool runs_rows = true;
  /// False in an unoptimised build, and for the processors that lack an AVX2 which was added.
  bool is_tuned = false;
  llvm::Function* function = nullptr;
  llvm::Align frame_alignment{};
  slow_spots slow{};

  unsigned lanes() const { return description.lanes; }
  bool has_idle_lanes() const { return description.needs_whole_vectors == 0 && lanes() > 1; }
  bool runs_several_groups() const {
    return source->facts.form == sycl::detail::kernel_form::nd_range &&
           description.has_barriers == 0;
  }
  /// Adds to the frame, and gives the offset.
  std::uint64_t reserve(std::uint64_t bytes, llvm::Align alignment) {
    description.alignment = std::max(description.alignment, alignment.value());
    frame_alignment = std::max(frame_alignment, alignment);
    const std::uint64_t offset = llvm::alignTo(description.frame_size, alignment);
    description.frame_size = offset + bytes;
    return offset;
  }
};

// intrinsics.cpp

/// Leaves only the queries, barriers and shuffles. Gives the kernels whose own code can tell what
/// its sub-groups are.
std::set<const kernel*> bind_intrinsics(llvm::Module& module, const std::vector<kernel>& kernels);
void bind_fma_query(llvm::Function& function, bool has_fma);

// entry.cpp

/// Makes the entry's function from the kernel's.
void make_entry(entry& made, llvm::Function& original, llvm::TargetMachine& machine);
/// For a function that is not inlined. All entries share it, and call it for one lane at a time.
void finish_callee(llvm::Function& function, const instruction_set& set,
                   llvm::TargetMachine& machine);

// plan.cpp

/// Which entries a kernel gets.
struct plan {
  std::vector<entry> entries; ///< Row by row, and in each the fastest first.
  std::string reason;         ///< Why it is not vectorised. Empty if it is.
};

bool has_barriers(llvm::Function& function);
plan plan_entries(const kernel& source, llvm::Function& function, bool has_sub_groups);

// waiting.cpp

/// An access for whose result a loop of the function waits, or null.
const llvm::Instruction* awaited_access(llvm::Function& function);

// instance.cpp

/// Gives the entry a copy of the kernel, which knows its work-item by positions.
void instantiate(entry& made, llvm::Function& original);

// queries.cpp

/// Has the callers of a function that is not inlined make its work-item queries.
void pass_queries(llvm::Function& function);
/// Writes the answers before `start`, which ends the entry block, and has idle lanes return there.
void answer_queries(const entry& made, llvm::BranchInst& start);
/// A member of the `cpu_work`, which is at this offset.
llvm::LoadInst* load_work(llvm::IRBuilder<>& builder, std::size_t offset);

// private_memory.cpp

/// Moves the variables that are still in memory to the frame.
void place_variables(entry& made);

// vectorise.cpp

/// Makes the function do the work of all the lanes of a vector.
void vectorise(entry& made);

// work_group.cpp

/// Makes the function do the work of all the vectors of a work-group, with no barrier left.
void loop_over_work_group(entry& made);

// memory_facts.cpp

/// Tells the optimiser that no other memory overlaps local memory.
void separate_local_memory(llvm::Function& function);
/// Only one thread reaches local memory, so its atomic operations can be plain ones.
void relax_local_atomics(llvm::Function& function);

// masks.cpp

/// Leaves dead code. No pass but the removal of that may follow, since it would undo the work.
void widen_masks(llvm::Function& function);

} // namespace refsycl::compiler::cpu
