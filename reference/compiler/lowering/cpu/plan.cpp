// For which processors, and with how many lanes, a kernel is compiled.

#include "lowering/cpu/entry.hpp"

#include <llvm/Analysis/CycleAnalysis.h>

namespace refsycl::compiler::cpu {
namespace {

/// Vector code takes several times as long to compile, and past these sizes that shows.
constexpr std::size_t largest_vectorised = 30'000, largest_with_more_entries = 4'000;

/// Shorter rows of work-items run faster one by one than in a vector that is mostly idle.
constexpr unsigned least_worth_lanes = 5;

instruction_set set_of(const processor& target) {
  const std::string features = target.features + ",";
  const auto has = [&](const char* name) { return features.find(name) != std::string::npos; };
  return {target, 0, has("+avx2,"), has("+fma,"),
          has("+avx512vl,") && has("+avx512bw,") && has("+avx512dq,")};
}

/// A group operation in a loop that has several entries, or null. No order of its blocks is sure to
/// bring the lanes there together.
const llvm::Instruction* tangled_operation(llvm::Function& function) {
  llvm::CycleInfo cycles;
  cycles.compute(function);
  for (const llvm::Instruction& each : llvm::instructions(function))
    if (is_group_operation(each))
      for (const llvm::Cycle* cycle = cycles.getCycle(each.getParent()); cycle;
           cycle = cycle->getParentCycle())
        if (!cycle->isReducible()) return &each;
  return nullptr;
}

/// Then eight lanes already take two registers, which is enough to hide the latency of each.
bool is_mostly_double(llvm::Function& function) {
  const auto count = [&](llvm::Type::TypeID wanted) {
    return llvm::count_if(llvm::instructions(function), [&](const llvm::Instruction& each) {
      return each.getType()->getTypeID() == wanted;
    });
  };
  return count(llvm::Type::DoubleTyID) > count(llvm::Type::FloatTyID);
}

std::string at_line(const llvm::Instruction& culprit) {
  const std::string line = source_line(culprit);
  return line.empty() ? line : " at " + line;
}

// @clause{native-cpu-unvectorised} @clause{native-cpu-remarks}
std::string reason_against_lanes(const kernel_facts& facts, llvm::Function& function,
                                 bool has_sub_groups) {
  if (facts.form == sycl::detail::kernel_form::single_task)
    return "a single task has one work-item";
  if (has_sub_groups && facts.traits.required_sub_group_size != 0)
    return facts.traits.required_sub_group_size == 1 ? "it requires sub-groups of one work-item"
                                                     : "";
  if (const auto* culprit = tangled_operation(function))
    return "the group function" + at_line(*culprit) + " is in a loop that has several entries";
  if (function.getInstructionCount() > largest_vectorised)
    return "it has over " + std::to_string(largest_vectorised) + " instructions";
  if (has_sub_groups) return {};
  if (!facts.cpu.optimises) return "the build is not optimised";
  for (llvm::Function* each : functions_of(function))
    if (const auto* culprit = awaited_access(*each))
      return "the loop" + at_line(*culprit) + " may wait for another lane of its own vector";
  return {};
}

} // namespace

bool has_barriers(llvm::Function& function) {
  return llvm::any_of(llvm::instructions(function), [](auto& each) { return is_barrier(each); });
}

// @clause{native-cpu-dispatch} @clause{native-cpu-march} @clause{native-cpu-sub-groups}
plan plan_entries(const kernel& source, llvm::Function& function, bool has_sub_groups) {
  const kernel_facts& facts = source.facts;
  plan result{{}, reason_against_lanes(facts, function, has_sub_groups)};
  const auto add = [&](const instruction_set& set, unsigned lanes) -> sycl::detail::cpu_entry& {
    result.entries.push_back(
        {&source, set, {.lanes = lanes, .alignment = sycl::detail::local_memory_alignment}});
    return result.entries.back().description;
  };
  const bool has_groups = facts.form == sycl::detail::kernel_form::nd_range;
  const bool is_small = function.getInstructionCount() <= largest_with_more_entries;

  const auto add_row = [&](const instruction_set& set, bool is_tuned) {
    if (!result.reason.empty() || (!is_tuned && !has_sub_groups)) {
      add(set, 1);
      return;
    }
    const unsigned narrow = set.has_avx512 ? 16 : 8;
    if (has_sub_groups) {
      // No device takes a size that is not listed, and so the entry would never run.
      const std::size_t required = facts.traits.required_sub_group_size;
      const unsigned lanes = llvm::isPowerOf2_64(required) && required <= 64 ? required : narrow;
      if (is_tuned && is_small) add(set, lanes).needs_whole_vectors = 1;
      add(set, lanes);
      result.entries.back().runs_rows = false;
      return;
    }
    const unsigned wide = is_mostly_double(function) ? narrow : 16;
    if (is_small) add(set, wide).needs_whole_vectors = 1;
    // Tiles of 8 by 8 are common, and an entry with idle lanes spends more on each barrier.
    if (is_small && wide != narrow && facts.dimensions > 1 && has_barriers(function))
      add(set, narrow).needs_whole_vectors = 1;
    const bool may_be_thin = is_small && (has_groups || facts.dimensions > 1);
    add(set, narrow).least_width = may_be_thin ? least_worth_lanes : 0;
    if (may_be_thin) add(set, 1);
  };

  const instruction_set own = set_of(source.target);
  const bool adds_avx2 = facts.cpu.optimises && facts.cpu.chooses_at_run_time && !own.has_avx2;
  if (adds_avx2)
    add_row({{"x86-64-v3", "+avx2"}, sycl::detail::cpu_architecture_avx2, true, true}, true);
  add_row(own, facts.cpu.optimises && !adds_avx2);
  for (entry& each : result.entries)
    each.is_tuned = facts.cpu.optimises && (!adds_avx2 || each.set.has_avx2);
  return result;
}

} // namespace refsycl::compiler::cpu
