// A `device_global` is no variable of the device's code. Its uses become calls, which carry its
// name through the link, and then loads of an address that the launch passes. See
// device_variables.hpp.

#include "lowering/passes.hpp"

#include <sycl/detail/abi/device_variables.hpp>

#include <llvm/IR/ReplaceConstant.h>

namespace refsycl::compiler {

void name_variable(llvm::GlobalVariable& variable, const std::string& name) {
  llvm::convertUsersOfConstantsToInstructions(&variable);
  const llvm::FunctionCallee address =
      variable.getParent()->getOrInsertFunction(variable_prefix + name, variable.getType());
  auto& declared = *llvm::cast<llvm::Function>(llvm::FunctionCallee{address}.getCallee());
  declared.setDoesNotAccessMemory();
  declared.setWillReturn();
  declared.setDoesNotThrow();

  std::map<llvm::Function*, llvm::Value*> calls;
  for (llvm::Use& use : llvm::make_early_inc_range(variable.uses())) {
    auto* user = llvm::dyn_cast<llvm::Instruction>(use.getUser());
    if (!user) continue; // A constant holds the address, which the check of restrictions refuses.
    llvm::Value*& call = calls[user->getFunction()];
    if (!call)
      call = llvm::IRBuilder<>{&*user->getFunction()->front().getFirstNonPHIOrDbgOrAlloca()}
                 .CreateCall(address);
    use.set(call);
  }
}

void list_variables(llvm::Function& entry, kernel& described) {
  std::set<std::string> names;
  for (llvm::Function* function : functions_of(entry))
    for (const llvm::CallInst* call : calls_to(*function, variable_prefix))
      names.insert(call->getCalledOperand()->getName().substr(std::strlen(variable_prefix)).str());
  if (names.empty()) return;
  described.variables.assign(names.begin(), names.end());
  kernel_facts& facts = described.facts;
  facts.body_size = sycl::detail::variable_addresses_offset(facts.body_size) + 8 * names.size();
  facts.body_alignment = std::max<std::uint64_t>(facts.body_alignment, 8);
}

// @clause{device-global-in-kernels}
void bind_variables(llvm::Function& function, const kernel& described) {
  for (llvm::CallInst* call : calls_to(function, variable_prefix)) {
    const auto found =
        llvm::find(described.variables,
                   call->getCalledOperand()->getName().substr(std::strlen(variable_prefix)));
    llvm::IRBuilder<> builder{call};
    llvm::Value* place = builder.CreateConstInBoundsGEP1_64(
        builder.getInt8Ty(), function.getArg(0),
        described.facts.body_size - 8 * (described.variables.end() - found));
    replace(*call, builder.CreateAlignedLoad(call->getType(), place, llvm::Align{8}));
  }
}

} // namespace refsycl::compiler
