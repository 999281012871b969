// The plugin's entry. Its arguments, which the driver gives:
//   spirv      make SPIR-V
//   ptx=NN     make PTX for sm_NN; there may be several
//   cubin=NN   assemble that PTX too, if there is a ptxas
//   unnamed    the user named no targets
//   fuse       no option says how to contract floating-point operations
//   cpu        make code for the native CPU device; its settings follow
//   cpu-named  the user asked for it by name
//   cpu-fixed  the user named a processor
//   cpu-debug  the program is built for a debugger, though it is optimised
//   check      report the breaches that the checking mode can see only in the source
//   portable   warn of what SYCL 2020 does not promise
//   sub-group=N  the size that an ND-range kernel requires, unless it names one
//   link=FILE  compile the waiting kernels of the units in FILE, instead of those of the source

#include "checking/host_objects.hpp"
#include "checking/kernel_checks.hpp"
#include "host/lockstep.hpp"
#include "plugin/embed.hpp"
#include "plugin/front_end.hpp"

#include <clang/AST/Attr.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/Preprocessor.h>

namespace refsycl::compiler {

void report(clang::ASTContext& context, clang::DiagnosticsEngine::Level level,
            clang::SourceLocation where, const std::string& message) {
  clang::DiagnosticsEngine& diagnostics = context.getDiagnostics();
  // Clang does not apply -Werror to a plugin's warnings.
  if (level == clang::DiagnosticsEngine::Warning && diagnostics.getWarningsAsErrors())
    level = clang::DiagnosticsEngine::Error;
  diagnostics.Report(where, diagnostics.getCustomDiagID(level, "%0")) << message;
}

namespace {

struct plugin_options {
  device_request request{{}, {.is_preferred = true, .chooses_at_run_time = true}};
  std::string units_file;
  bool checks = false;
};

/// Runs when a pass has parsed its file, before clang's own code generation ends.
class file_consumer : public clang::MultiplexConsumer {
public:
  file_consumer(clang::CompilerInstance& compiler, plugin_options options,
                std::unique_ptr<bool> saw_sycl_external)
      : MultiplexConsumer(accept_attributes(compiler, *saw_sycl_external)), compiler_(compiler),
        options_(std::move(options)), saw_sycl_external_(std::move(saw_sycl_external)) {
    if (options_.request.portable && compiler.getLangOpts().SYCLIsHost)
      headers_ = watch_headers(compiler);
  }

  void HandleTranslationUnit(clang::ASTContext& context) override {
    if (!context.getLangOpts().SYCLIsHost || context.getDiagnostics().hasErrorOccurred()) return;
    try {
      check_header_version(context);
      if (!options_.units_file.empty())
        link();
      else if (compiler_.getFrontendOpts().ProgramAction != clang::frontend::GeneratePCH)
        compile(context);
      else if (!precompile_for_device(compiler_))
        throw std::runtime_error{"the device pass failed"};
    } catch (const std::runtime_error& failure) {
      report(context, clang::DiagnosticsEngine::Error, {}, failure.what());
    }
  }

private:
  void compile(clang::ASTContext& context) {
    if (options_.checks) {
      check_reserved_namespace(context);
      compiler_.getCodeGenOpts().PassBuilderCallbacks.emplace_back(
          [external = *saw_sycl_external_](llvm::PassBuilder& builder) {
            add_kernel_checks(builder, external);
          });
      compiler_.getCodeGenOpts().PassBuilderCallbacks.emplace_back(add_host_objects_pass);
    }
    std::vector<source_kernel> kernels = find_kernels(context);
    check_kernels(compiler_.getSema(), kernels);
    if (options_.request.portable) check_portability(context, kernels, headers_.get());
    if (std::string entries = name_entries(context, kernels); !entries.empty())
      compiler_.getCodeGenOpts().PassBuilderCallbacks.push_back(embed_names(std::move(entries)));
    if ((kernels.empty() && !*saw_sycl_external_) || context.getDiagnostics().hasErrorOccurred())
      return;

    for (const auto& collector : compiler_.getDependencyCollectors())
      for (const std::string& file : tool_files())
        collector->maybeAddDependency(file, false, false, false, false);
    // For tests that need neither code nor diagnostics from that pass, nor a kernel's attributes.
    if (compiler_.getPreprocessor().isMacroDefined("__REFSYCL_NO_DEVICE_PASS__")) {
      for (const source_kernel& kernel : kernels)
        if (kernel.uncopyable_on_host) check_copyable(compiler_.getSema(), kernel);
      return;
    }
    device_request request = options_.request;
    request.cpu = cpu_settings_of(compiler_, request.cpu);
    auto code = run_device_pass(compiler_, kernels, request);
    if (!code) throw std::runtime_error{"the device pass failed"};
    report_vectorisation(compiler_, code->cpu, kernels);
    report_missing_code(*code);

    for (const auto& [index, kernel] : llvm::enumerate(kernels))
      kernel.member(names::record)
          ->addAttr(clang::AnnotateAttr::CreateImplicit(
              context, std::string{record_annotation} + std::to_string(index), nullptr, 0));
    compiler_.getCodeGenOpts().PassBuilderCallbacks.push_back(embed(std::move(*code)));
    compiler_.getCodeGenOpts().PassBuilderCallbacks.emplace_back(add_lockstep_pass);
  }

  /// These stay warnings under -Werror: a new default target must not stop a build that worked.
  /// @clause{cuda-default-target-fails}
  void report_missing_code(const device_code& code) {
    clang::DiagnosticsEngine& diagnostics = compiler_.getDiagnostics();
    if (diagnostics.getIgnoreAllWarnings()) return;
    for (const std::string& text : code.warnings)
      diagnostics.Report(diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Warning, "%0"))
          << text;
  }

  void link() {
    const auto units = llvm::MemoryBuffer::getFile(options_.units_file);
    if (!units)
      throw std::runtime_error{"cannot read " + options_.units_file + ": " +
                               units.getError().message()};
    device_code code = lower_units((*units)->getBuffer());
    report_vectorisation(compiler_, code.cpu, {});
    report_missing_code(code);
    compiler_.getCodeGenOpts().PassBuilderCallbacks.push_back(embed(std::move(code)));
  }

  clang::CompilerInstance& compiler_;
  plugin_options options_;
  std::unique_ptr<bool> saw_sycl_external_;
  std::shared_ptr<own_headers> headers_;
};

class plugin : public clang::PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>& words) override {
    auto& [formats, cpu, portable, sub_group_size, has_default_targets, may_fuse] =
        options_.request;
    for (llvm::StringRef word : words) {
      if (word == "cpu") add_target(formats, {code_format::native_cpu});
      if (word == "cpu-named") cpu.is_demanded = true;
      if (word == "cpu-fixed") cpu.chooses_at_run_time = false;
      if (word == "cpu-debug") cpu.is_preferred = false;
      if (word == "spirv") add_target(formats, {code_format::spirv});
      if (word == "unnamed") has_default_targets = true;
      if (word == "fuse") may_fuse = true;
      if (word == "portable") portable = true;
      if (word == "check") options_.checks = true;
      for (auto [prefix, target] : {std::pair{"ptx=", code_target{code_format::ptx}},
                                    {"cubin=", code_target{code_format::cubin}}})
        if (word.consume_front(prefix) && !word.getAsInteger(10, target.architecture))
          add_target(formats, target);
      if (word.consume_front("sub-group=")) word.getAsInteger(10, sub_group_size);
      if (word.consume_front("link=")) options_.units_file = word.str();
    }
    return true;
  }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& compiler,
                                                        llvm::StringRef) override {
    return std::make_unique<file_consumer>(compiler, options_, std::make_unique<bool>(false));
  }

  plugin_options options_;
};

const clang::FrontendPluginRegistry::Add<plugin> plugin_registration{"refsycl", "SYCL kernels"};

} // namespace
} // namespace refsycl::compiler
