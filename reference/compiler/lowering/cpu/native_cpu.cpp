// Machine code for the native CPU device, as LLVM IR that joins the host's module.

#include "lowering/cpu/entry.hpp"

#include <llvm/Analysis/CFG.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/IntrinsicsX86.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Target/TargetMachine.h>

namespace refsycl::compiler {
namespace cpu {
namespace {

// One work-item's code, before it is vectorised. Loops of a known length are unrolled, so that
// private arrays can become values.
constexpr const char* tidy_work_item =
    "simplifycfg,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,loop-mssa(loop-"
    "rotate,licm),"
    "loop(indvars,loop-deletion),loop-unroll<O3;no-partial;no-runtime;no-peeling;no-upperbound>,"
    "sroa,instcombine<no-verify-fixpoint>,gvn<no-pre;no-load-pre>,dse,adce,simplifycfg,"
    "instcombine<no-verify-fixpoint>";
constexpr const char* tidy_vector =
    "mem2reg,early-cse,instcombine<no-verify-fixpoint>,adce,simplifycfg";
constexpr const char* tidy_work_group =
    "mem2reg,simplifycfg,early-cse<memssa>,instcombine<no-verify-fixpoint>,loop-mssa(licm),"
    "loop(loop-deletion),adce,simplifycfg";
// A work-item that runs alone has its own loops vectorised.
constexpr const char* tidy_single_lane =
    "loop-mssa(loop-rotate,licm),loop(indvars),loop-vectorize<no-interleave-forced-only;no-"
    "vectorize-forced-only>,instcombine<no-verify-fixpoint>,"
    "simplifycfg,slp-vectorizer,instcombine<no-verify-fixpoint>";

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

void bind_fma_query(llvm::Function& function, bool has_fma) {
  for (llvm::CallInst* call : calls_to(function, "__refsycl_has_fma"))
    replace(*call, llvm::ConstantInt::getBool(call->getType(), has_fma));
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

void use_c_convention(llvm::Module& module) {
  for (llvm::Function& function : module) {
    function.setCallingConv(llvm::CallingConv::C);
    for (llvm::CallInst* call : all<llvm::CallInst>(function))
      call->setCallingConv(llvm::CallingConv::C);
  }
}

void compile_for(llvm::Function& function, const instruction_set& set) {
  function.addFnAttr("target-cpu", set.target.name);
  function.addFnAttr("target-features",
                     set.target.features + (set.has_avx2 ? ",+fast-gather" : ""));
  function.addFnAttr("probe-stack", "inline-asm");
  function.addFnAttr(llvm::Attribute::DisableSanitizerInstrumentation);
  function.setUWTableKind(llvm::UWTableKind::Async);
  for (const char* name : {"min-legal-vector-width", "frame-pointer"}) function.removeFnAttr(name);
}

class compilation {
public:
  compilation(llvm::Module& module, const std::vector<kernel>& kernels, cpu_functions& functions)
      : module_(module), kernels_(kernels), functions_(functions),
        machine_(make_machine("x86_64-unknown-linux-gnu", "x86-64", "")) {}

  std::vector<std::vector<code_image>> run() {
    bind_intrinsics();
    module_.setTargetTriple(machine_->getTargetTriple());
    module_.setDataLayout(machine_->createDataLayout());
    std::vector<plan> plans;
    for (const kernel& each : kernels_) {
      plans.push_back(plan_entries(each, function_of(each), has_sub_groups_[&each]));
      auto callees = functions_of(function_of(each));
      callees.pop_back();
      for (llvm::Function* callee : callees) {
        compile_for(*callee, plans.back().entries.back().set);
        bind_fma_query(*callee, false);
        run_passes(*callee, *machine_, "instsimplify,simplifycfg,adce");
      }
    }
    if (llvm::none_of(kernels_, [](const kernel& each) { return each.facts.cpu.has_lines; }))
      llvm::StripDebugInfo(module_);
    std::vector<std::vector<code_image>> rows;
    for (auto [each, its_plan] : llvm::zip_equal(kernels_, plans))
      rows.push_back(compile(each, its_plan));

    run_passes(module_, *machine_, "globaldce");
    drop_module_metadata(module_);
    llvm::raw_string_ostream stream{functions_.bitcode};
    llvm::WriteBitcodeToFile(module_, stream);
    return rows;
  }

private:
  llvm::Function& function_of(const kernel& described) {
    return *module_.getFunction(described.symbol());
  }

  void bind_intrinsics() {
    const auto spirv = make_spirv_machine(); // It knows which address space is the generic one.
    for_each_function(module_, kernels_, [](llvm::Function& function) {
      for (llvm::CallInst* call : calls_to(function, "__refsycl_printf")) bind_host_printf(*call);
      for (const char* name : {"__refsycl_is_cpu", "__refsycl_has_group_instructions"})
        for (llvm::CallInst* call : calls_to(function, name))
          replace(*call, llvm::ConstantInt::getTrue(call->getType()));
    });
    run_passes(module_, *spirv, "function(instsimplify,simplifycfg,adce),globaldce");
    for (const kernel& each : kernels_) has_sub_groups_[&each] = sees_sub_groups(function_of(each));

    rename_mathematics(module_);
    const std::size_t before = module_.getInstructionCount();
    for (const char* name : {"cpu", "cpu_math"}) link_library(module_, library_path(name));
    use_c_convention(module_);
    if (llvm::none_of(kernels_, [](const kernel& each) { return each.facts.cpu.optimises; }))
      for (llvm::Function& function : module_) bind_fma_query(function, false);
    if (module_.getInstructionCount() != before) {
      describe_intrinsics(module_);
      inline_calls(module_, *spirv);
      run_passes(module_, *spirv,
                 "function(lower-expect,lower-constant-intrinsics,instsimplify,simplifycfg,infer-"
                 "address-spaces,adce)");
    }
    run_passes(module_, *spirv, "function(scalarizer<load-store>)");
    for (const kernel& each : kernels_) bind_local_memory(function_of(each));
    for_each_function(module_, kernels_, [](llvm::Function& function) {
      if (!is_kernel(function)) pass_queries(function);
    });
    flatten(module_, true);
  }

  /// A program that did not ask for this device by name does not fail for its sake.
  std::vector<code_image> compile(const kernel& described, plan& chosen) {
    llvm::Function& original = function_of(described);
    separate_local_memory(original);
    cpu_remark& remark = functions_.remarks[described.id] = {described.place, {}};
    try {
      on_behalf_of(described, [&] { make_entries(chosen, original); });
      remark.text = remark_on(chosen);
    } catch (const std::runtime_error& failure) {
      if (described.facts.cpu.is_demanded) throw;
      remark.text = failure.what();
      for (const entry& each : std::exchange(chosen.entries, {}))
        if (each.function) each.function->eraseFromParent();
    }
    original.eraseFromParent();
    return rows_of(chosen);
  }

  void make_entries(plan& chosen, llvm::Function& original) {
    for (auto each = chosen.entries.begin(); each != chosen.entries.end(); ++each) {
      const entry planned = *each;
      const bool is_first_row = each->set.architecture == chosen.entries.front().set.architecture;
      make_entry(*each, original, is_first_row);
      const auto next = std::next(each);
      if (!each->slow.walks_rows || next == chosen.entries.end() || next->lanes() == 1 ||
          next->lanes() >= each->lanes())
        continue;
      each->function->eraseFromParent();
      *each = planned;
      each->description.lanes = next->lanes();
      make_entry(*each, original, is_first_row);
    }
  }

  std::vector<code_image> rows_of(const plan& chosen) {
    std::map<std::uint32_t, sycl::detail::cpu_kernel> by_architecture;
    for (const entry& each : chosen.entries) {
      sycl::detail::cpu_kernel& stored = by_architecture[each.set.architecture];
      stored.is_preferred = each.source->facts.cpu.is_preferred ? 1 : 0;
      (stored.entries.at(stored.entry_count++) = each.description).function =
          std::ssize(functions_.names);
      functions_.names.push_back(each.function->getName().str());
    }
    std::vector<code_image> rows;
    rows.reserve(by_architecture.size());
    for (const auto& [architecture, stored] : by_architecture)
      rows.push_back({{code_format::native_cpu, architecture}, 0, bytes_of(stored)});
    return rows;
  }

  /// The fallback for processors without AVX2 is not tuned.
  void make_entry(entry& made, llvm::Function& original, bool is_first_row) {
    const bool optimises = made.source->facts.cpu.optimises;
    instantiate(made, original);
    llvm::Function& function = *made.function;
    compile_for(function, made.set);
    bind_fma_query(function, made.set.has_fma && optimises);
    if (optimises)
      run_passes(function, *machine_,
                 is_first_row ? tidy_work_item : "instsimplify,simplifycfg,adce");
    place_variables(made);
    llvm::SmallVector<std::pair<const llvm::BasicBlock*, const llvm::BasicBlock*>> back_edges;
    llvm::FindFunctionBackedges(function, back_edges);
    if (made.lanes() > 1) {
      suit_flow(function);
      vectorise(made);
      check(function);
      run_passes(function, *machine_,
                 optimises ? tidy_vector : "mem2reg,instsimplify,adce,simplifycfg");
    }
    const bool streams = made.lanes() > 1 && back_edges.empty() &&
                         made.slow.gathers + made.slow.scatters == 0 &&
                         function.getArg(local_parameter)->use_empty();
    made.description.streams = streams ? 1 : 0;
    relax_local_atomics(function);
    bind_estimates(function);
    for (llvm::CallInst* call : calls_to(function, "__refsycl_shuffle_32"))
      replace(*call, call->getArgOperand(0));
    if (has_barriers(function)) suit_flow(function);
    loop_over_work_group(made);
    check(function);
    run_passes(function, *machine_, optimises ? tidy_work_group : "mem2reg");
    if (made.lanes() == 1 && optimises && is_first_row)
      run_passes(function, *machine_, tidy_single_lane);
    if (made.lanes() > 1 && optimises && made.set.has_avx2 && !made.set.has_avx512) {
      widen_masks(function);
      run_passes(function, *machine_, "adce");
    }
  }

  void suit_flow(llvm::Function& function) {
    run_passes(function, *machine_, "lower-switch,unreachableblockelim");
    for (llvm::UnreachableInst* end : all<llvm::UnreachableInst>(function)) return_from(*end);
    // fix-irreducible breaks the phis of two entries that one block leads to, unless its edges are
    // split.
    if (is_irreducible(function))
      run_passes(function, *machine_, "break-crit-edges,fix-irreducible");
    run_passes(function, *machine_, "mergereturn,loop-simplify,lcssa");
    check(function);
  }

  /// The host's code generator would crash on a fault, and name no kernel.
  static void check(const llvm::Function& function) {
    std::string faults;
    if (llvm::raw_string_ostream stream{faults}; llvm::verifyFunction(function, &stream))
      throw std::runtime_error{"its code for the native CPU device is faulty: " + faults};
  }

  // @clause{native-cpu-remarks}
  static std::string remark_on(const plan& chosen) {
    if (!chosen.reason.empty()) return "kernel not vectorised: " + chosen.reason;
    const entry& fastest = chosen.entries.front();
    std::string text = "kernel vectorised with " + std::to_string(fastest.lanes()) + " lanes";
    const char* separator = "; lane by lane: ";
    for (const auto& [count, what] : {std::pair{fastest.slow.gathers, "load"},
                                      {fastest.slow.scatters, "store"},
                                      {fastest.slow.atomics, "atomic operation"},
                                      {fastest.slow.calls, "call"}})
      if (count != 0)
        text += std::exchange(separator, ", ") + std::to_string(count) + " " + what +
                (count > 1 ? "s" : "");
    return text;
  }

  llvm::Module& module_;
  const std::vector<kernel>& kernels_;
  cpu_functions& functions_;
  const std::unique_ptr<llvm::TargetMachine> machine_;
  std::map<const kernel*, bool> has_sub_groups_;
};

} // namespace
} // namespace cpu

std::vector<std::vector<code_image>> make_native_cpu(llvm::Module& module,
                                                     const std::vector<kernel>& kernels,
                                                     cpu_functions& functions) {
  return cpu::compilation{module, kernels, functions}.run();
}

} // namespace refsycl::compiler
