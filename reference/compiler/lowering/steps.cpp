// The steps that are the same for every target, in their order.

#include "lowering/passes.hpp"

#include <llvm/Demangle/Demangle.h>
#include <llvm/Target/TargetMachine.h>

namespace refsycl::compiler {
namespace {

// Drivers optimise again, so this is what they cannot do as well: it keeps variables out of memory,
// finds address spaces, and uses the no-alias facts, which SPIR-V cannot carry.
// Loops are unrolled before instcombine can hide their trip counts. indvars is left out, as it
// makes integers of 65 bits.
// @clause{model-accessor-pointers} @clause{model-generic-space} @clause{restrict-no-reload}
constexpr const char* optimisation =
    "function(infer-address-spaces,early-cse<memssa>,reassociate,loop-mssa(loop-rotate,licm),"
    "simplifycfg,loop-unroll<O3;no-partial;no-runtime;no-peeling;no-upperbound>,sroa,"
    "instcombine<no-verify-fixpoint>,gvn,sccp,dse,adce,loop(loop-deletion),simplifycfg,"
    "instcombine<no-verify-fixpoint>,infer-address-spaces),globaldce";

/// The front end has checked each source file. These faults show only once files are linked.
/// @clause{external-definition} @clause{device-no-recursion}
void check_calls(llvm::Function& entry) {
  std::set<const llvm::Function*> finished;
  for (llvm::Function* function : functions_of(entry)) {
    for (const llvm::CallInst* call : all<llvm::CallInst>(*function)) {
      const llvm::Function* callee = call->getCalledFunction();
      if (callee && (callee->isIntrinsic() || callee->getName().contains("__refsycl_") ||
                     finished.contains(callee)))
        continue;
      const bool defined = callee && !callee->isDeclaration();
      refuse(*call, "it calls '" + llvm::demangle(call->getCalledOperand()->getName()) +
                        "', which " +
                        (defined ? "is recursive" : "no linked file defines with SYCL_EXTERNAL"));
    }
    finished.insert(function);
  }
}

bool prints(llvm::Function& entry) {
  return llvm::any_of(functions_of(entry), [](llvm::Function* each) {
    return !calls_to(*each, "__refsycl_printf").empty();
  });
}

} // namespace

void prepare_kernels(llvm::Module& module, std::vector<kernel>& kernels) {
  const auto for_each_kernel = [&](const auto& step) {
    for (kernel& each : kernels)
      on_behalf_of(each, [&] { step(*module.getFunction(each.symbol()), each.facts); });
  };
  const auto machine = make_spirv_machine();
  link_library(module, library_path("common"));
  describe_intrinsics(module);
  pin_work_group_variables(module);
  for (kernel& each : kernels) list_variables(*module.getFunction(each.symbol()), each);
  std::map<const kernel_facts*, known_words> known;
  for_each_kernel([&](llvm::Function& entry, kernel_facts& facts) {
    known[&facts] = take_known_words(entry);
    facts.traits.can_fail = may_fail(entry) ? 1 : 0;
    make_entry_point(entry, facts);
  });
  inline_program(module, *machine);
  run_passes(module, *machine, "function(sroa,instcombine<no-verify-fixpoint>,simplifycfg)");
  for_each_kernel([&](llvm::Function& function, kernel_facts& facts) {
    check_calls(function);
    bind_known_words(function, known[&facts]);
    share_variables(function, facts, *machine);
  });
  for (const kernel& each : kernels) bind_variables(*module.getFunction(each.symbol()), each);
  for_each_function(module, kernels, [](llvm::Function& function) {
    explain_traps(function);
    bind_mathematics(function);
    if (!is_kernel(function)) pass_only_numbers(function);
  });
  for_each_kernel([](llvm::Function& function, kernel_facts& facts) {
    if (facts.is_hierarchical()) take_turns(function);
    bind_local_memory(function);
    describe_arguments(function, facts);
    lower_failures(function);
  });
  run_passes(module, *machine, optimisation);
  for_each_kernel([](llvm::Function& function, kernel_facts& facts) {
    fold_space_queries(function);
    if (!bind_failure_flag(function, facts)) drop_failure_flag(function, facts);
    facts.traits.prints = prints(function) ? 1 : 0;
  });
}

} // namespace refsycl::compiler
