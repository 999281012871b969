// Machine code for the native CPU device, as LLVM IR that joins the host's module.

#include "lowering/cpu/entry.hpp"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Target/TargetMachine.h>

namespace refsycl::compiler {
namespace cpu {
namespace {

class compilation {
public:
  compilation(llvm::Module& module, const std::vector<kernel>& kernels, cpu_functions& functions)
      : module_(module), kernels_(kernels), functions_(functions),
        machine_(make_machine("x86_64-unknown-linux-gnu", "x86-64", "")) {}

  std::vector<std::vector<code_image>> run() {
    const auto with_sub_groups = bind_intrinsics(module_, kernels_);
    module_.setTargetTriple(machine_->getTargetTriple());
    module_.setDataLayout(machine_->createDataLayout());
    std::vector<plan> plans;
    for (const kernel& each : kernels_) {
      plans.push_back(plan_entries(each, function_of(each), with_sub_groups.contains(&each)));
      auto callees = functions_of(function_of(each));
      callees.pop_back();
      for (llvm::Function* callee : callees)
        finish_callee(*callee, plans.back().entries.back().set, *machine_);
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

  /// A wide entry that turns out to walk rows is made again, as narrow as the next.
  void make_entries(plan& chosen, llvm::Function& original) {
    for (auto each = chosen.entries.begin(); each != chosen.entries.end(); ++each) {
      entry narrower = *each;
      make_entry(*each, original, *machine_);
      const auto next = std::next(each);
      if (!each->slow.walks_rows || next == chosen.entries.end() || next->lanes() == 1 ||
          next->lanes() >= each->lanes())
        continue;
      each->function->eraseFromParent();
      narrower.description.lanes = next->lanes();
      *each = narrower;
      make_entry(*each, original, *machine_);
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
};

} // namespace
} // namespace cpu

std::vector<std::vector<code_image>> make_native_cpu(llvm::Module& module,
                                                     const std::vector<kernel>& kernels,
                                                     cpu_functions& functions) {
  return cpu::compilation{module, kernels, functions}.run();
}

} // namespace refsycl::compiler
