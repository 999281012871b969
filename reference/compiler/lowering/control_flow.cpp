#include "lowering/control_flow.hpp"

#include "lowering/passes.hpp"

#include <llvm/Analysis/CycleAnalysis.h>
#include <llvm/Analysis/IteratedDominanceFrontier.h>
#include <llvm/Analysis/TargetTransformInfoImpl.h>
#include <llvm/Analysis/UniformityAnalysis.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/PassInstrumentation.h>

namespace refsycl::compiler {
namespace {

/// Queries with one answer in a work-group, before and after the library for SPIR-V binds them.
bool is_common_query(llvm::StringRef name) {
  static constexpr const char* queries[] = {"__refsycl_global_size",
                                            "__refsycl_local_size",
                                            "__refsycl_group_id",
                                            "__refsycl_group_count",
                                            "__refsycl_sub_group_count",
                                            "__refsycl_sub_group_max_size",
                                            "__refsycl_has_group_instructions",
                                            "BuiltInGlobalSize",
                                            "BuiltInWorkgroupSize",
                                            "BuiltInWorkgroupId",
                                            "BuiltInNumWorkgroups",
                                            "BuiltInNumSubgroups",
                                            "BuiltInSubgroupMaxSize"};
  return llvm::any_of(queries, [&](const char* query) { return name.contains(query); });
}

bool differs_by_itself(const llvm::Value* value) {
  if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(value)) {
    const llvm::Value* origin = llvm::getUnderlyingObject(load->getPointerOperand(), 0);
    const unsigned memory = origin->getType()->getPointerAddressSpace();
    const bool is_shared = llvm::isa<llvm::Argument>(origin) ||
                           (memory != space::private_ && memory != space::generic);
    return !is_shared || !load->isSimple();
  }
  const auto* call = llvm::dyn_cast<llvm::CallInst>(value);
  if (!call) return false;
  const llvm::StringRef name = call->getCalledOperand()->getName();
  if (name.contains("__refsycl_") || name.contains("__spirv_")) return !is_common_query(name);
  return !call->doesNotAccessMemory();
}

/// Tells LLVM's analysis where values begin to differ between work-items.
class work_items final : public llvm::TargetTransformInfoImplBase {
public:
  explicit work_items(const llvm::DataLayout& layout) : TargetTransformInfoImplBase(layout) {}

  bool hasBranchDivergence(const llvm::Function*) const override { return true; }

  llvm::InstructionUniformity getInstructionUniformity(const llvm::Value* value) const override {
    return differs_by_itself(value) ? llvm::InstructionUniformity::NeverUniform
                                    : llvm::InstructionUniformity::Default;
  }
};

} // namespace

block_set divergent_branches(llvm::Function& function) {
  llvm::FunctionAnalysisManager analyses;
  analyses.registerPass([] { return llvm::PassInstrumentationAnalysis{}; });
  analyses.registerPass([] { return llvm::DominatorTreeAnalysis{}; });
  analyses.registerPass([] { return llvm::CycleAnalysis{}; });
  analyses.registerPass([] {
    return llvm::TargetIRAnalysis{[](const llvm::Function& subject) {
      return llvm::TargetTransformInfo{std::make_unique<work_items>(subject.getDataLayout())};
    }};
  });
  llvm::UniformityInfo values = llvm::UniformityInfoAnalysis{}.run(function, analyses);

  block_set found;
  for (llvm::BasicBlock& block : function)
    if (block.getTerminator()->getNumSuccessors() > 1 && values.hasDivergentTerminator(block))
      found.insert(&block);
  return found;
}

llvm::SmallVector<llvm::BasicBlock*> controlling_branches(llvm::PostDominatorTree& after,
                                                          const block_set& blocks) {
  llvm::ReverseIDFCalculator frontier{after};
  frontier.setDefiningBlocks(blocks);
  llvm::SmallVector<llvm::BasicBlock*> found;
  frontier.calculate(found);
  return found;
}

llvm::BasicBlock* meeting_point(const llvm::PostDominatorTree& after, llvm::BasicBlock& block) {
  return after.getNode(&block)->getIDom()->getBlock();
}

block_set blocks_with_group_operations(llvm::Function& function) {
  block_set found;
  for (llvm::Instruction& each : llvm::instructions(function))
    if (is_group_operation(each)) found.insert(each.getParent());
  return found;
}

} // namespace refsycl::compiler
