// The parts of LLVM that lowering drives: target machines, pass pipelines and the linker.

#include "lowering/passes.hpp"

#include <llvm-c/TargetMachine.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/Analysis/CFG.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/SourceMgr.h>
#include <llvm/Target/TargetMachine.h>
#include <llvm/Transforms/Utils/Local.h>

#include <dlfcn.h>

namespace refsycl::compiler {
namespace {

std::string plugin_path() {
  Dl_info self{};
  dladdr(reinterpret_cast<void*>(&plugin_path), &self);
  return self.dli_fname;
}

template <class Run, class Unit>
void run_pipeline(Run run, Unit unit, llvm::TargetMachine& machine, const std::string& pipeline) {
  const std::unique_ptr<LLVMOpaquePassBuilderOptions, decltype(&LLVMDisposePassBuilderOptions)>
      options{LLVMCreatePassBuilderOptions(), &LLVMDisposePassBuilderOptions};
  LLVMPassBuilderOptionsSetLoopVectorization(options.get(), false);
  LLVMPassBuilderOptionsSetLoopInterleaving(options.get(), false);
  if (LLVMErrorRef error = run(unit, pipeline.c_str(),
                               reinterpret_cast<LLVMTargetMachineRef>(&machine), options.get()))
    throw std::runtime_error{llvm::toString(llvm::unwrap(error))};
}

} // namespace

std::unique_ptr<llvm::TargetMachine> make_machine(const std::string& triple, const std::string& cpu,
                                                  const std::string& features) {
  LLVMTargetRef target = nullptr;
  if (LLVMGetTargetFromTriple(triple.c_str(), &target, nullptr))
    throw std::runtime_error{"this LLVM cannot compile for " + triple};
  return std::unique_ptr<llvm::TargetMachine>{
      reinterpret_cast<llvm::TargetMachine*>(LLVMCreateTargetMachine(
          target, triple.c_str(), cpu.c_str(), features.c_str(),
          // The SPIR-V back end would only undo `flatten` by optimising.
          triple.starts_with("spirv") ? LLVMCodeGenLevelNone : LLVMCodeGenLevelAggressive,
          LLVMRelocDefault, LLVMCodeModelDefault))};
}

void run_passes(llvm::Module& module, llvm::TargetMachine& machine, const std::string& pipeline) {
  run_pipeline(LLVMRunPasses, llvm::wrap(&module), machine, pipeline);
}

void run_passes(llvm::Function& function, llvm::TargetMachine& machine,
                const std::string& pipeline) {
  run_pipeline(LLVMRunPassesOnFunction, llvm::wrap(&function), machine, pipeline);
}

std::unique_ptr<llvm::Module> open_bitcode(const std::string& path, llvm::LLVMContext& context) {
  llvm::SMDiagnostic error;
  auto module = llvm::getLazyIRFileModule(path, error, context);
  if (!module) throw std::runtime_error{"cannot read " + path + ": " + error.getMessage().str()};
  return module;
}

std::string library_path(const std::string& name) {
  return llvm::sys::path::parent_path(plugin_path()).str() + "/" + name + ".bc";
}

std::vector<std::string> tool_files() {
  return {plugin_path(),           library_path("common"),   library_path("spirv"),
          library_path("ptx"),     library_path("ptx_math"), library_path("cpu"),
          library_path("cpu_math")};
}

void link_modules(llvm::Module& into, std::unique_ptr<llvm::Module> from, bool only_needed) {
  from->setTargetTriple(into.getTargetTriple());
  from->setDataLayout(into.getDataLayout());
  // Left alone, an error would end the process.
  std::string errors;
  into.getContext().setDiagnosticHandlerCallBack(
      [](const llvm::DiagnosticInfo* report, void* text) {
        if (report->getSeverity() == llvm::DS_Error)
          *static_cast<std::string*>(text) += text_of(*report);
      },
      &errors);
  const bool failed = llvm::Linker::linkModules(
      into, std::move(from), only_needed ? llvm::Linker::LinkOnlyNeeded : llvm::Linker::None);
  into.getContext().setDiagnosticHandlerCallBack(nullptr);
  if (failed) throw std::runtime_error{"cannot link device code: " + errors};
}

void link_library(llvm::Module& module, const std::string& path) {
  link_modules(module, open_bitcode(path, module.getContext()), true);
}

void drop_module_metadata(llvm::Module& module) {
  for (llvm::NamedMDNode& node : llvm::make_early_inc_range(module.named_metadata()))
    if (node.getName() != "llvm.dbg.cu") module.eraseNamedMetadata(&node);
  module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
}

bool is_kernel(const llvm::GlobalObject& object) {
  return object.getName().starts_with(kernel_symbol_prefix);
}

bool is_group_operation(const llvm::Instruction& instruction) {
  static constexpr const char* parts[] = {
      "__refsycl_work_group_barrier", "__refsycl_sub_group_barrier",
      "__refsycl_shuffle_",           "__refsycl_ballot",
      "__refsycl_group_fold",         work_group_any,
      "__spirv_ControlBarrier",       "__spirv_Group"};
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return call && llvm::any_of(parts, [&](const char* part) {
           return call->getCalledOperand()->getName().contains(part);
         });
}

bool is_irreducible(llvm::Function& function) {
  llvm::ReversePostOrderTraversal<llvm::Function*> blocks{&function};
  return llvm::containsIrreducibleCFG<llvm::BasicBlock*>(
      blocks, llvm::LoopInfo{llvm::DominatorTree{function}});
}

std::vector<llvm::Function*> callees_of(llvm::Function& function) {
  std::vector<llvm::Function*> found;
  for (const llvm::CallInst* call : all<llvm::CallInst>(function))
    if (llvm::Function* callee = call->getCalledFunction(); callee && !callee->isDeclaration())
      found.push_back(callee);
  return found;
}

std::vector<llvm::Function*> functions_of(llvm::Function& root) {
  std::vector<llvm::Function*> order;
  llvm::SmallPtrSet<llvm::Function*, 16> seen;
  const auto visit = [&](llvm::Function* function, const auto& again) -> void {
    if (!seen.insert(function).second) return;
    for (llvm::Function* callee : callees_of(*function)) again(callee, again);
    order.push_back(function);
  };
  visit(&root, visit);
  return order;
}

std::vector<llvm::CallInst*> calls_to(llvm::Function& function, llvm::StringRef part) {
  auto calls = all<llvm::CallInst>(function);
  std::erase_if(calls, [&](const llvm::CallInst* call) {
    return !call->getCalledOperand()->getName().contains(part);
  });
  return calls;
}

llvm::SetVector<const llvm::Constant*> constants_of(const llvm::Function& function) {
  llvm::SetVector<const llvm::Constant*> found;
  const auto add_operands = [&](const llvm::User& user) {
    for (const llvm::Value* operand : user.operand_values())
      if (const auto* constant = llvm::dyn_cast<llvm::Constant>(operand)) found.insert(constant);
  };
  found.insert(&function);
  for (std::size_t i = 0; i < found.size(); ++i) {
    add_operands(*found[i]);
    if (const auto* callee = llvm::dyn_cast<llvm::Function>(found[i]))
      for (const llvm::Instruction& each : llvm::instructions(*callee)) add_operands(each);
  }
  return found;
}

void replace(llvm::Instruction& old, llvm::Value* value) {
  old.replaceAllUsesWith(value);
  old.eraseFromParent();
}

void replace_with_pair(llvm::Instruction& old, llvm::Value* first, llvm::Value* second) {
  llvm::IRBuilder<> builder{&old};
  llvm::Value* half = builder.CreateInsertValue(llvm::PoisonValue::get(old.getType()), first, 0);
  replace(old, builder.CreateInsertValue(half, second, 1));
}

void return_from(llvm::Instruction& first_dropped) {
  llvm::BasicBlock* block = first_dropped.getParent();
  llvm::changeToUnreachable(&first_dropped);
  block->getTerminator()->eraseFromParent();
  llvm::Type* result = block->getParent()->getReturnType();
  llvm::ReturnInst::Create(block->getContext(),
                           result->isVoidTy() ? nullptr : llvm::Constant::getNullValue(result),
                           block);
}

llvm::AllocaInst* temporary(llvm::Instruction& user, llvm::Type* type) {
  return llvm::IRBuilder<>{&user.getFunction()->front().front()}.CreateAlloca(type);
}

} // namespace refsycl::compiler
