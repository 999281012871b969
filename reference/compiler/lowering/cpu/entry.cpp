// The steps that make an entry, in their order.

#include "lowering/cpu/entry.hpp"

#include <llvm/Analysis/CFG.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/Verifier.h>

namespace refsycl::compiler::cpu {
namespace {

constexpr const char* fold_constants = "instsimplify,simplifycfg,adce";
// One work-item's code, before it is vectorised. Loops of a known length are unrolled, so that
// private arrays can become values.
constexpr const char* tidy_work_item =
    "simplifycfg,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,"
    "loop-mssa(loop-rotate,licm),loop(indvars,loop-deletion),"
    "loop-unroll<O3;no-partial;no-runtime;no-peeling;no-upperbound>,sroa,"
    "instcombine<no-verify-fixpoint>,gvn<no-pre;no-load-pre>,dse,adce,simplifycfg,"
    "instcombine<no-verify-fixpoint>";
constexpr const char* tidy_vector =
    "mem2reg,early-cse,instcombine<no-verify-fixpoint>,adce,simplifycfg";
constexpr const char* tidy_work_group =
    "mem2reg,simplifycfg,early-cse<memssa>,instcombine<no-verify-fixpoint>,loop-mssa(licm),"
    "loop(loop-deletion),adce,simplifycfg";
// A work-item that runs alone has its own loops vectorised.
constexpr const char* tidy_single_lane =
    "loop-mssa(loop-rotate,licm),loop(indvars),"
    "loop-vectorize<no-interleave-forced-only;no-vectorize-forced-only>,"
    "instcombine<no-verify-fixpoint>,simplifycfg,slp-vectorizer,instcombine<no-verify-fixpoint>";

void compile_for(llvm::Function& function, const instruction_set& set) {
  function.addFnAttr("target-cpu", set.target.name);
  // LLVM would load the lanes of a masked gather one by one, with a branch for each.
  function.addFnAttr("target-features",
                     set.target.features + (set.has_avx2 ? ",+fast-gather" : ""));
  function.addFnAttr("probe-stack", "inline-asm");
  function.addFnAttr(llvm::Attribute::DisableSanitizerInstrumentation);
  function.setUWTableKind(llvm::UWTableKind::Async);
  for (const char* name : {"min-legal-vector-width", "frame-pointer"}) function.removeFnAttr(name);
}

/// For the calls that were not vectorised.
void bind_estimates(llvm::Function& function) {
  for (llvm::CallInst* call : calls_to(function, rsqrt_estimate)) {
    llvm::IRBuilder<> builder{call};
    llvm::Value* estimates = builder.CreateIntrinsic(
        llvm::Intrinsic::x86_sse_rsqrt_ss, builder.CreateVectorSplat(4, call->getArgOperand(0)));
    replace(*call, builder.CreateExtractElement(estimates, std::uint64_t{0}));
  }
}

void bind_for_single_lane(llvm::Function& function) {
  for (llvm::CallInst* call : calls_to(function, "__refsycl_shuffle_32"))
    replace(*call, call->getArgOperand(0));
  for (llvm::CallInst* call : calls_to(function, "__refsycl_ballot"))
    replace(*call, llvm::IRBuilder<>{call}.CreateZExt(call->getArgOperand(0), call->getType()));
  for (llvm::CallInst* call : calls_to(function, sub_group_barrier)) call->eraseFromParent();
}

/// The host's code generator would crash on a fault, and name no kernel.
void check(const llvm::Function& function) {
  std::string faults;
  if (llvm::raw_string_ostream stream{faults}; llvm::verifyFunction(function, &stream))
    throw std::runtime_error{"its code for the native CPU device is faulty: " + faults};
}

/// Gives the function the form that `flow` asks for.
void suit_flow(llvm::Function& function, llvm::TargetMachine& machine) {
  run_passes(function, machine, "lower-switch,unreachableblockelim");
  for (llvm::UnreachableInst* end : all<llvm::UnreachableInst>(function)) return_from(*end);
  // fix-irreducible breaks the phis of two entries that one block leads to, unless its edges are
  // split.
  if (is_irreducible(function)) run_passes(function, machine, "break-crit-edges,fix-irreducible");
  run_passes(function, machine, "mergereturn,loop-simplify,lcssa");
  check(function);
}

} // namespace

void finish_callee(llvm::Function& function, const instruction_set& set,
                   llvm::TargetMachine& machine) {
  compile_for(function, set);
  bind_fma_query(function, false);
  run_passes(function, machine, fold_constants);
}

void make_entry(entry& made, llvm::Function& original, llvm::TargetMachine& machine) {
  const bool optimises = made.source->facts.cpu.optimises;
  instantiate(made, original);
  llvm::Function& function = *made.function;
  compile_for(function, made.set);
  if (made.lanes() == 1) bind_for_single_lane(function);
  bind_fma_query(function, made.set.has_fma && optimises);
  if (optimises) run_passes(function, machine, made.is_tuned ? tidy_work_item : fold_constants);
  place_variables(made);
  llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> back_edges;
  llvm::FindFunctionBackedges(function, back_edges);
  if (made.lanes() > 1) {
    suit_flow(function, machine);
    vectorise(made);
    check(function);
    run_passes(function, machine,
               optimises ? tidy_vector : "mem2reg,instsimplify,adce,simplifycfg");
  }
  const bool streams = made.lanes() > 1 && back_edges.empty() &&
                       made.slow.gathers + made.slow.scatters == 0 &&
                       function.getArg(local_parameter)->use_empty();
  made.description.streams = streams ? 1 : 0;
  relax_local_atomics(function);
  bind_estimates(function);
  if (has_barriers(function)) suit_flow(function, machine);
  loop_over_work_group(made);
  check(function);
  run_passes(function, machine, optimises ? tidy_work_group : "mem2reg");
  if (made.lanes() == 1 && made.is_tuned) run_passes(function, machine, tidy_single_lane);
  if (made.lanes() > 1 && optimises && made.set.has_avx2 && !made.set.has_avx512) {
    widen_masks(function);
    run_passes(function, machine, "adce");
  }
}

} // namespace refsycl::compiler::cpu
