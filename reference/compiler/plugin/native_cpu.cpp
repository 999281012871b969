// What the host's options mean for the native CPU device, whose code joins the host's.

#include "plugin/front_end.hpp"

#include <clang/Frontend/CompilerInstance.h>
#include <llvm/ADT/StringExtras.h>

namespace refsycl::compiler {

// @clause{native-cpu-preferred} @clause{native-cpu-not-preferred} @clause{native-cpu-lines}
cpu_settings cpu_settings_of(const clang::CompilerInstance& host, cpu_settings given) {
  const clang::CodeGenOptions& options = host.getCodeGenOpts();
  const bool is_instrumented = !host.getLangOpts().Sanitize.empty() ||
                               options.hasProfileClangInstr() || !options.CoverageNotesFile.empty();
  given.optimises = options.OptimizationLevel != 0;
  given.is_preferred = given.is_preferred && given.optimises && !is_instrumented;
  given.has_lines = options.getDebugInfo() > llvm::codegenoptions::LocTrackingOnly;
  return given;
}

// @clause{native-cpu-march}
processor processor_of(const clang::CompilerInstance& host) {
  return {host.getTargetOpts().CPU, llvm::join(host.getTargetOpts().Features, ",")};
}

// @clause{native-cpu-remarks}
void report_vectorisation(clang::CompilerInstance& host, const cpu_functions& functions,
                          const std::vector<source_kernel>& kernels) {
  constexpr const char* pass = "refsycl-vectorise";
  if (!host.getCodeGenOpts().OptimizationRemark.patternMatches(pass)) return;
  const auto say = [&](clang::SourceLocation where, const std::string& text) {
    report(host.getASTContext(), clang::DiagnosticsEngine::Remark, where,
           text + " [-Rpass=" + pass + "]");
  };
  for (const auto& [index, kernel] : llvm::enumerate(kernels))
    if (const auto found = functions.remarks.find(std::to_string(index));
        found != functions.remarks.end())
      say(kernel.location(), found->second.text);
  if (kernels.empty())
    for (const auto& [id, remark] : functions.remarks) say({}, remark.place + ": " + remark.text);
}

} // namespace refsycl::compiler
