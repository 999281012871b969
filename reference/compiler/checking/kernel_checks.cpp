#include "checking/kernel_checks.hpp"

#include <llvm/IR/MDBuilder.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace refsycl::compiler {
namespace {

/// Clang gives a call of `memcpy` the alignment of its arguments' types, which a program may not
/// keep. So the driver makes it a plain call, and here it becomes the built-in one without that.
void restore_builtin_copies(llvm::Function& function) {
  for (llvm::CallInst* call : instructions_in<llvm::CallInst>(function)) {
    const llvm::Function* callee = call->getCalledFunction();
    if (!callee || callee->getName() != "memcpy" || call->arg_size() != 3 ||
        !call->getType()->isPointerTy())
      continue;
    llvm::IRBuilder<>{call}.CreateMemCpy(call->getArgOperand(0), {}, call->getArgOperand(1), {},
                                         call->getArgOperand(2));
    call->replaceAllUsesWith(call->getArgOperand(0));
    call->eraseFromParent();
  }
}

// @clause{device-division-by-zero}
void check_divisors(llvm::Function& function) {
  for (llvm::BinaryOperator* division : instructions_in<llvm::BinaryOperator>(function)) {
    if (!division->isIntDivRem() || division->getType()->isVectorTy()) continue;
    llvm::IRBuilder<> builder{division};
    if (enter_if(builder, builder.CreateIsNull(division->getOperand(1))))
      call_hook(builder, "__refsycl_division_by_zero", {});
  }
}

bool has_source_line(const llvm::Instruction& instruction) {
  return instruction.getDebugLoc() && instruction.getDebugLoc().getLine() != 0;
}

/// An access that the optimiser has hoisted or merged takes the line of a user or an operand.
void restore_source_lines(llvm::Function& function) {
  for (llvm::Instruction* access : instructions_in<llvm::Instruction>(function)) {
    if (!llvm::isa<llvm::LoadInst, llvm::StoreInst>(access) || has_source_line(*access)) continue;
    llvm::SmallVector<llvm::Value*> related{access->users()};
    llvm::append_range(related, access->operand_values());
    for (llvm::Value* each : related)
      if (auto* other = llvm::dyn_cast<llvm::Instruction>(each); other && has_source_line(*other)) {
        access->setDebugLoc(other->getDebugLoc());
        break;
      }
  }
}

struct source_checks : llvm::PassInfoMixin<source_checks> {
  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) const {
    for (llvm::Function& function : module) restore_builtin_copies(function);
    separate_device_functions(module, has_external_functions);
    check_array_bounds(module);
    for (llvm::Function& function : module) {
      hide_partial_stores(function);
      if (optimises) mark_copies(function);
      if (!is_device_function(function)) continue;
      check_vec_references(function);
      check_divisors(function);
    }
    return llvm::PreservedAnalyses::none();
  }

  bool has_external_functions, optimises;
};

struct needless_checks : llvm::PassInfoMixin<needless_checks> {
  static llvm::PreservedAnalyses run(llvm::Function& function, llvm::FunctionAnalysisManager&) {
    return is_device_function(function) && drop_private_copy_checks(function)
               ? llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>()
               : llvm::PreservedAnalyses::all();
  }
};

struct final_checks : llvm::PassInfoMixin<final_checks> {
  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) const {
    for (llvm::Function& function : module) {
      if (is_device_function(function)) check_access_alignment(function);
      if (!optimises) continue;
      excuse_copied_pieces(function);
      restore_source_lines(function);
    }
    return llvm::PreservedAnalyses::none();
  }

  bool optimises;
};

} // namespace

void add_kernel_checks(llvm::PassBuilder& builder, bool has_external_functions) {
  using level = llvm::OptimizationLevel;
  builder.registerPipelineStartEPCallback([=](llvm::ModulePassManager& passes, level chosen) {
    passes.addPass(source_checks{{}, has_external_functions, chosen != level::O0});
  });
  builder.registerPeepholeEPCallback(
      [](llvm::FunctionPassManager& passes, level) { passes.addPass(needless_checks{}); });
  // Clang adds ThreadSanitizer's pass at the same point, but later.
  builder.registerOptimizerLastEPCallback(
      [](llvm::ModulePassManager& passes, level chosen, llvm::ThinOrFullLTOPhase) {
        passes.addPass(final_checks{{}, chosen != level::O0});
      });
}

llvm::CallInst* call_hook(llvm::IRBuilder<>& builder, llvm::StringRef name,
                          llvm::ArrayRef<llvm::Value*> arguments, llvm::ModRefInfo pointees) {
  llvm::SmallVector<llvm::Type*> types;
  for (const llvm::Value* each : arguments) types.push_back(each->getType());
  llvm::CallInst* call =
      builder.CreateCall(builder.GetInsertBlock()->getModule()->getOrInsertFunction(
                             name, llvm::FunctionType::get(builder.getVoidTy(), types, false)),
                         arguments);
  call->setDoesNotThrow();
  call->setCannotMerge(); // Its return address tells the line.
  call->setMemoryEffects(llvm::MemoryEffects::inaccessibleMemOnly() |
                         llvm::MemoryEffects::argMemOnly(pointees));
  for (unsigned at = 0; at < types.size(); ++at)
    if (types[at]->isPointerTy())
      call->addParamAttr(
          at, llvm::Attribute::getWithCaptureInfo(call->getContext(), llvm::CaptureInfo::none()));
  return call;
}

bool enter_if(llvm::IRBuilder<>& builder, llvm::Value* condition) {
  if (condition == builder.getFalse()) return false;
  builder.SetInsertPoint(llvm::SplitBlockAndInsertIfThen(
      condition, builder.GetInsertPoint(), false,
      llvm::MDBuilder{builder.getContext()}.createUnlikelyBranchWeights()));
  return true;
}

} // namespace refsycl::compiler
