#include "checking/host_objects.hpp"

#include "checking/kernel_checks.hpp"

#include <llvm/Analysis/CaptureTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Utils/EscapeEnumerator.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace refsycl::compiler {
namespace {

llvm::Value* call_object_hook(llvm::IRBuilder<>& builder, llvm::StringRef name,
                              llvm::ArrayRef<llvm::Value*> arguments,
                              llvm::Type* result = nullptr) {
  llvm::SmallVector<llvm::Type*> parameters;
  for (const llvm::Value* each : arguments) parameters.push_back(each->getType());
  llvm::CallInst* const call = builder.CreateCall(
      builder.GetInsertBlock()->getModule()->getOrInsertFunction(
          ("__refsycl_check_" + name).str(),
          llvm::FunctionType::get(result ? result : builder.getVoidTy(), parameters, false)),
      arguments);
  call->setDoesNotThrow();
  call->setCannotMerge(); // Its return address stands for its line.
  return call;
}

/// `malloc` sees only the standard library as the caller of these.
void note_calls_of_new_and_delete(llvm::Function& function) {
  for (llvm::Instruction& each : llvm::instructions(function)) {
    const auto* const call = llvm::dyn_cast<llvm::CallBase>(&each);
    if (!call || !call->getCalledFunction()) continue;
    const llvm::StringRef prefix = call->getCalledFunction()->getName().take_front(4);
    if (!llvm::is_contained({"_Znw", "_Zna", "_Zdl", "_Zda"}, prefix)) continue;
    llvm::IRBuilder<> builder{&each};
    call_object_hook(builder, "allocator_call", {});
  }
}

std::vector<llvm::AllocaInst*> escaping_variables(llvm::Function& function) {
  std::vector<llvm::AllocaInst*> found;
  for (llvm::Instruction& each : function.getEntryBlock())
    if (auto* const variable = llvm::dyn_cast<llvm::AllocaInst>(&each);
        variable && variable->isStaticAlloca() && !variable->getAllocatedType()->isScalableTy() &&
        llvm::PointerMayBeCaptured(variable, true))
      found.push_back(variable);
  return found;
}

void announce_variable(llvm::AllocaInst& variable, llvm::Instruction& entered, std::size_t index) {
  std::vector<llvm::Instruction*> starts, ends;
  for (llvm::User* user : variable.users())
    if (auto* const mark = llvm::dyn_cast<llvm::LifetimeIntrinsic>(user))
      (mark->getIntrinsicID() == llvm::Intrinsic::lifetime_start ? starts : ends).push_back(mark);
  if (starts.empty()) { // It lives as long as the frame.
    starts = {variable.comesBefore(&entered) ? &entered : &variable};
    ends.clear();
  }

  llvm::IRBuilder<> builder{variable.getContext()};
  llvm::Value* const slot = builder.getInt64(index);
  llvm::Value* const bytes =
      builder.getInt64(variable.getAllocationSize(variable.getDataLayout())->getFixedValue());
  const auto go_after = [&](llvm::Instruction& place) {
    builder.SetInsertPoint(place.getNextNode());
    builder.SetCurrentDebugLocation(place.getDebugLoc() ? place.getDebugLoc()
                                                        : entered.getDebugLoc());
  };
  for (llvm::Instruction* start : starts) {
    go_after(*start);
    call_object_hook(builder, "variable_begins", {&entered, slot, &variable, bytes});
  }
  for (llvm::Instruction* end : ends) {
    go_after(*end);
    call_object_hook(builder, "variable_ends", {&entered, slot});
  }
}

void announce_frame(llvm::Function& function) {
  const std::vector<llvm::AllocaInst*> variables = escaping_variables(function);
  if (variables.empty()) return;
  // The frame is known by its address, so link-time optimisation must leave it one of its own.
  function.removeFnAttr(llvm::Attribute::AlwaysInline);
  function.addFnAttr(llvm::Attribute::NoInline);

  llvm::IRBuilder<> builder{&function.getEntryBlock(),
                            function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca()};
  if (llvm::DISubprogram* const scope = function.getSubprogram())
    builder.SetCurrentDebugLocation(
        llvm::DILocation::get(function.getContext(), scope->getScopeLine(), 0, scope));
  llvm::Value* const top =
      builder.CreateIntrinsic(llvm::Intrinsic::addressofreturnaddress, {builder.getPtrTy()}, {});
  auto* const entered = llvm::cast<llvm::Instruction>(call_object_hook(
      builder, "frame_begins", {top, builder.getInt64(variables.size())}, builder.getPtrTy()));
  for (const auto& [index, variable] : llvm::enumerate(variables))
    announce_variable(*variable, *entered, index);

  llvm::EscapeEnumerator exits{function, "refsycl.unwind"};
  while (llvm::IRBuilder<>* const exit = exits.Next())
    call_object_hook(*exit, "frame_ends", {entered, top});
}

/// Whether it is a variable of the program's, whose size no other file can change.
bool has_known_bounds(const llvm::GlobalVariable& variable) {
  return variable.hasExactDefinition() && !variable.hasPrivateLinkage() && !variable.hasComdat() &&
         !variable.hasAppendingLinkage() && !variable.isThreadLocal() && !variable.hasSection() &&
         variable.getAddressSpace() == 0;
}

/// A table of address, size and name, which is handed over for as long as the module is loaded.
void announce_globals(llvm::Module& module) {
  std::vector<llvm::GlobalVariable*> variables;
  for (llvm::GlobalVariable& each : module.globals())
    if (has_known_bounds(each)) variables.push_back(&each);
  if (variables.empty()) return;

  llvm::IRBuilder<> builder{module.getContext()};
  std::vector<llvm::Constant*> rows;
  rows.reserve(variables.size());
  for (llvm::GlobalVariable* variable : variables)
    rows.push_back(llvm::ConstantStruct::getAnon(
        {variable,
         builder.getInt64(module.getDataLayout().getTypeAllocSize(variable->getValueType())),
         builder.CreateGlobalString(llvm::demangle(variable->getName()), "", 0, &module)}));
  auto* const type = llvm::ArrayType::get(rows.front()->getType(), rows.size());
  auto* const table = new llvm::GlobalVariable{module,
                                               type,
                                               true,
                                               llvm::GlobalValue::PrivateLinkage,
                                               llvm::ConstantArray::get(type, rows),
                                               "refsycl.globals"};

  const auto caller_of = [&](llvm::StringRef hook) {
    llvm::Function* const function = llvm::Function::createWithDefaultAttr(
        llvm::FunctionType::get(builder.getVoidTy(), false), llvm::GlobalValue::InternalLinkage, 0,
        "refsycl." + hook, &module);
    function->addFnAttr(llvm::Attribute::DisableSanitizerInstrumentation);
    builder.SetInsertPoint(llvm::BasicBlock::Create(module.getContext(), "", function));
    call_object_hook(builder, hook, {table, builder.getInt64(rows.size())});
    builder.CreateRetVoid();
    return function;
  };
  constexpr int before_the_programs_own = 1;
  llvm::appendToGlobalCtors(module, caller_of("globals_begin"), before_the_programs_own);
  llvm::appendToGlobalDtors(module, caller_of("globals_end"), before_the_programs_own);
}

struct host_objects_pass : llvm::PassInfoMixin<host_objects_pass> {
  static bool isRequired() { return true; } // NOLINT(readability-identifier-naming): LLVM's name

  static llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager&) {
    for (llvm::Function& function : module) {
      if (function.isDeclaration() || function.isPresplitCoroutine() ||
          !function.hasFnAttribute(llvm::Attribute::SanitizeThread))
        continue;
      // The host calls a device function only if it is SYCL_EXTERNAL.
      if (is_device_function(function) && !function.hasExternalLinkage()) continue;
      note_calls_of_new_and_delete(function);
      announce_frame(function);
    }
    announce_globals(module);
    return llvm::PreservedAnalyses::none();
  }
};

} // namespace

void add_host_objects_pass(llvm::PassBuilder& builder) {
  builder.registerOptimizerLastEPCallback(
      [](llvm::ModulePassManager& passes, llvm::OptimizationLevel, llvm::ThinOrFullLTOPhase) {
        passes.addPass(host_objects_pass{});
      });
}

} // namespace refsycl::compiler
