// The device intrinsics whose binding is the same for all of a kernel's entries.

#include "lowering/cpu/entry.hpp"

#include <sycl/memory_model.hpp>

#include <llvm/Target/TargetMachine.h>

namespace refsycl::compiler::cpu {
namespace {

/// @clause{printf-output} @clause{printf-each-call}
void bind_host_printf(llvm::CallInst& call) {
  llvm::IRBuilder<> builder{&call};
  llvm::SmallVector<llvm::Value*> arguments{call.args()};
  for (llvm::Value*& each : arguments)
    if (each->getType()->isFloatingPointTy())
      each = builder.CreateFPExt(each, builder.getDoubleTy());
  auto* type = llvm::FunctionType::get(builder.getInt32Ty(), arguments[0]->getType(), true);
  replace(call, builder.CreateCall(call.getModule()->getOrInsertFunction(
                                       "_ZN4sycl6detail11host_printfEPKcz", type),
                                   arguments));
}

/// See library/cpu_math.cxx.
void rename_mathematics(llvm::Module& module) {
  for (llvm::Function& function : module) {
    llvm::StringRef name = function.getName();
    if (std::size_t length = 0; function.isDeclaration() && name.consume_front("_Z") &&
                                !name.consumeInteger(10, length) && !name.starts_with("__refsycl_"))
      function.setName("cpu." + name.take_front(length).str() + "." +
                       name.drop_front(length).str());
  }
}

void use_c_convention(llvm::Module& module) {
  for (llvm::Function& function : module) {
    function.setCallingConv(llvm::CallingConv::C);
    for (llvm::CallInst* call : all<llvm::CallInst>(function))
      call->setCallingConv(llvm::CallingConv::C);
  }
}

/// Asked before the library is linked, whose collectives use sub-groups of any layout.
bool sees_sub_groups(llvm::Function& function) {
  return llvm::any_of(functions_of(function), [](llvm::Function* each) {
    return llvm::any_of(all<llvm::CallInst>(*each), [](const llvm::CallInst* call) {
      if (!call->getCalledOperand()->getName().contains("__refsycl_group_fold"))
        return calls(*call, "__refsycl_sub_group_") || is_shuffle(*call) || is_ballot(*call);
      const auto* scope = llvm::dyn_cast<llvm::ConstantInt>(call->getArgOperand(1));
      return !scope || !scope->equalsInt(static_cast<int>(sycl::memory_scope::work_group));
    });
  });
}

} // namespace

void bind_fma_query(llvm::Function& function, bool has_fma) {
  for (llvm::CallInst* call : calls_to(function, "__refsycl_has_fma"))
    replace(*call, llvm::ConstantInt::getBool(call->getType(), has_fma));
}

std::set<const kernel*> bind_intrinsics(llvm::Module& module, const std::vector<kernel>& kernels) {
  const auto spirv = make_spirv_machine(); // It knows which address space is the generic one.
  for_each_function(module, kernels, [](llvm::Function& function) {
    for (llvm::CallInst* call : calls_to(function, "__refsycl_printf")) bind_host_printf(*call);
    for (const char* name : {"__refsycl_is_cpu", "__refsycl_has_group_instructions"})
      for (llvm::CallInst* call : calls_to(function, name))
        replace(*call, llvm::ConstantInt::getTrue(call->getType()));
    for (llvm::CallInst* call : calls_to(function, "__refsycl_has_warps"))
      replace(*call, llvm::ConstantInt::getFalse(call->getType()));
  });
  run_passes(module, *spirv, "function(instsimplify,simplifycfg,adce),globaldce");
  std::set<const kernel*> with_sub_groups;
  for (const kernel& each : kernels)
    if (sees_sub_groups(*module.getFunction(each.symbol()))) with_sub_groups.insert(&each);

  rename_mathematics(module);
  const std::size_t before = module.getInstructionCount();
  for (const char* name : {"cpu", "cpu_math"}) link_library(module, library_path(name));
  use_c_convention(module);
  if (llvm::none_of(kernels, [](const kernel& each) { return each.facts.cpu.optimises; }))
    for (llvm::Function& function : module) bind_fma_query(function, false);
  if (module.getInstructionCount() != before) {
    describe_intrinsics(module);
    inline_calls(module, *spirv);
    run_passes(module, *spirv,
               "function(lower-expect,lower-constant-intrinsics,instsimplify,simplifycfg,"
               "infer-address-spaces,adce)");
  }
  run_passes(module, *spirv, "function(scalarizer<load-store>)");
  for (const kernel& each : kernels) bind_local_memory(*module.getFunction(each.symbol()));
  for_each_function(module, kernels, [](llvm::Function& function) {
    if (!is_kernel(function)) pass_queries(function);
  });
  flatten(module, true);
  return with_sub_groups;
}

} // namespace refsycl::compiler::cpu
