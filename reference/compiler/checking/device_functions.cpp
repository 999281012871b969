// Which of the host pass's functions run in kernels.

#include "checking/kernel_checks.hpp"

#include <sycl/detail/abi/compiler_names.hpp>

#include <llvm/ADT/MapVector.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace refsycl::compiler {
namespace {

constexpr const char* device_attribute = "refsycl-device";

bool is_kernel_entry(const llvm::Function& function) {
  return is_library_function(function) &&
         function.getName().contains(sycl::detail::compiler_names::definition) &&
         function.getName().contains("10host_entryE");
}

bool may_be_called_from_other_file(const llvm::Function& function) {
  return function.hasExternalLinkage() && function.getName() != "main";
}

bool can_be_copied(const llvm::Function* function) {
  return function && !function->isDeclarationForLinker() && !function->isInterposable() &&
         !function->isVarArg();
}

/// Without optimisation nothing else would remove them.
void erase_if_unused(llvm::SmallPtrSetImpl<llvm::Function*>& originals, llvm::Function* function) {
  if (!originals.contains(function) || !function->use_empty() || !function->isDiscardableIfUnused())
    return;
  if (function->hasComdat() && function->getComdat()->getUsers().size() > 1) return;
  std::vector<llvm::Function*> callees;
  for (const llvm::CallBase* call : instructions_in<llvm::CallBase>(*function))
    callees.push_back(call->getCalledFunction());
  originals.erase(function);
  function->eraseFromParent();
  for (llvm::Function* callee : callees) erase_if_unused(originals, callee);
}

} // namespace

void separate_device_functions(llvm::Module& module, bool has_external_functions) {
  std::vector<llvm::Function*> reached;
  for (llvm::Function& function : module)
    if (!function.isDeclarationForLinker() &&
        (is_kernel_entry(function) ||
         (has_external_functions && may_be_called_from_other_file(function))))
      reached.push_back(&function);

  llvm::MapVector<llvm::Function*, llvm::Function*> copies;
  std::vector<llvm::CallBase*> calls;
  for (std::size_t next = 0; next < reached.size(); ++next) {
    reached[next]->addFnAttr(device_attribute);
    for (llvm::CallBase* call : instructions_in<llvm::CallBase>(*reached[next])) {
      llvm::Function* callee = call->getCalledFunction();
      if (!can_be_copied(callee)) continue;
      calls.push_back(call);
      llvm::Function*& copy = copies[callee];
      if (copy) continue;
      llvm::ValueToValueMapTy values;
      copy = llvm::CloneFunction(callee, values);
      copy->setName(callee->getName() + ".device");
      copy->setLinkage(llvm::GlobalValue::InternalLinkage);
      copy->setComdat(nullptr);
      reached.push_back(copy);
    }
  }
  for (llvm::CallBase* call : calls) call->setCalledFunction(copies[call->getCalledFunction()]);

  llvm::SmallPtrSet<llvm::Function*, 32> originals;
  for (const auto& [original, copy] : copies) originals.insert(original);
  for (const auto& [original, copy] : copies) erase_if_unused(originals, original);
}

bool is_device_function(const llvm::Function& function) {
  return function.hasFnAttribute(device_attribute);
}

bool is_library_function(const llvm::Function& function) {
  return function.getName().ltrim("_ZNKRO").starts_with("4sycl");
}

bool handles_vec(const llvm::Function& function) { return function.getName().contains("3vecI"); }

} // namespace refsycl::compiler
