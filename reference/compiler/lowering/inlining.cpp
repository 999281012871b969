// Which functions are inlined. Most are, since address spaces, constants and no-alias facts do not
// cross a call. One is kept if it asks to be, or if its copies would swell a kernel.

#include "lowering/passes.hpp"

#include <llvm/Analysis/ValueTracking.h>

namespace refsycl::compiler {
namespace {

/// The attribute of a function that is not inlined. Its value is the reason.
constexpr const char* kept = "refsycl.kept";
constexpr const char *on_request = "request", *for_size = "size";

/// The instructions that the further copies of one function may add to a kernel.
constexpr double most_growth = 20'000;
/// A function with fewer before it is tidied is inlined at once. Were it kept, a call would do
/// little work, and PoCL, which ignores `noinline`, would inline it after all.
constexpr double smallest_put_off = 2500;

/// How often each function would be in a kernel if all were inlined, at most.
std::map<const llvm::Function*, double> count_copies(llvm::Module& module) {
  std::map<const llvm::Function*, double> most;
  for (llvm::Function& root : module) {
    if (!is_kernel(root)) continue;
    std::map<const llvm::Function*, double> copies{{&root, 1}};
    const auto functions = functions_of(root);
    for (llvm::Function* caller : llvm::reverse(functions)) {
      const double own = copies[caller];
      most[caller] = std::max(most[caller], own);
      for (const llvm::Function* callee : callees_of(*caller)) copies[callee] += own;
    }
  }
  return most;
}

bool is_plain(const llvm::Type* type) {
  return type->isVoidTy() || type->isPointerTy() || type->isFloatingPointTy() ||
         (type->isIntegerTy() && !is_odd_integer(type));
}

bool has_plain_signature(const llvm::Function& function) {
  return !function.isVarArg() && llvm::all_of(function.getFunctionType()->subtypes(), is_plain);
}

/// Whether only the kernel has what it takes to lower this call.
/// @clause{device-code-size}
bool belongs_in_kernel(const llvm::CallInst& call) {
  const llvm::StringRef name = call.getCalledOperand()->getName();
  if (name.contains("__refsycl_printf"))
    return llvm::any_of(call.args(), [](const llvm::Value* argument) {
      llvm::StringRef text;
      return argument->getType()->isPointerTy() && !llvm::getConstantStringInfo(argument, text);
    });
  return is_group_operation(call) || (name.starts_with("__refsycl_is_") && !call.arg_empty()) ||
         name == "__refsycl_static_local_memory" || name == "__refsycl_scratch_local_memory" ||
         name == "__refsycl_private_block" || name == "__refsycl_reserve_private" ||
         name.starts_with(variable_prefix);
}

/// Marks the functions to keep, and tells whether there are any. A first choice only puts off
/// inlining, until the functions are tidy and their true sizes and needs are known.
/// @clause{device-code-size}
bool choose_functions(llvm::Module& module, bool is_final) {
  const auto copies = count_copies(module);
  std::map<const llvm::Function*, double> sizes; // With what is inlined into them.
  std::set<const llvm::Function*> bound;
  bool any = false;
  for (llvm::Function& root : module) {
    if (!is_kernel(root)) continue;
    for (llvm::Function* function : functions_of(root)) {
      if (function == &root || sizes.contains(function)) continue;
      double size = function->getInstructionCount();
      for (const llvm::CallInst* call : all<llvm::CallInst>(*function)) {
        const llvm::Function* callee = call->getCalledFunction();
        if (sizes.contains(callee) && !callee->hasFnAttribute(kept)) size += sizes[callee];
        if (is_final && (bound.contains(callee) || belongs_in_kernel(*call)))
          bound.insert(function);
      }
      sizes[function] = size;

      const bool asks = is_final ? function->getFnAttribute(kept).getValueAsString() == on_request
                                 : function->hasFnAttribute(llvm::Attribute::NoInline);
      const bool swells =
          (is_final || size >= smallest_put_off) && size * (copies.at(function) - 1) > most_growth;
      function->removeFnAttr(kept);
      if (!(asks || swells) || bound.contains(function) || function->hasFnAttribute(never_kept) ||
          !has_plain_signature(*function))
        continue;
      function->addFnAttr(kept, asks ? on_request : for_size);
      any = true;
    }
  }
  return any;
}

} // namespace

void keep(llvm::Function& function) { function.addFnAttr(kept, on_request); }

void inline_calls(llvm::Module& module, llvm::TargetMachine& machine) {
  for (llvm::GlobalObject& object : module.global_objects()) {
    object.setComdat(nullptr);
    if (!object.isDeclaration() && !is_kernel(object))
      object.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
  module.getComdatSymbolTable().clear();
  for (llvm::Function& function : module) {
    if (function.isDeclaration()) continue;
    for (const auto kind :
         {llvm::Attribute::NoInline, llvm::Attribute::AlwaysInline, llvm::Attribute::OptimizeNone})
      function.removeFnAttr(kind);
    for (const char* name : {"target-cpu", "target-features"}) function.removeFnAttr(name);
    function.addFnAttr("no-builtins"); // No pass may invent a call to the C library.
    if (!is_kernel(function))
      function.addFnAttr(function.hasFnAttribute(kept) ? llvm::Attribute::NoInline
                                                       : llvm::Attribute::AlwaysInline);
    for (llvm::CallInst* call : all<llvm::CallInst>(function))
      call->removeFnAttr(llvm::Attribute::NoInline);
  }
  // Callees are tidied before they are inlined, so that each is tidied once.
  run_passes(module, machine,
             "globaldce,cgscc(inline,function(sroa,early-cse,simplifycfg)),globaldce");
}

void inline_program(llvm::Module& module, llvm::TargetMachine& machine) {
  const bool put_off = choose_functions(module, false);
  inline_calls(module, machine);
  if (!put_off) return;
  choose_functions(module, true);
  inline_calls(module, machine);
}

} // namespace refsycl::compiler
