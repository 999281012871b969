// The device pass: a second compiler in the host's process, with the host's options.

#include "plugin/front_end.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/GlobalDecl.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/MultiplexConsumer.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <deque>

namespace refsycl::compiler {
namespace {

using clang::DiagnosticsEngine;

constexpr const char* device_header_suffix = ".device";

clang::CodeGenOptions device_code_options(const clang::CodeGenOptions& host) {
  clang::CodeGenOptions options;
  options.OptimizationLevel = 2; // For the hints that clang then gives; lowering runs the passes.
  options.UnrollLoops = true;    // Otherwise each loop forbids it, also to the driver.
  // @clause{deduction-automatic}
  options.MergeAllConstants = false; // Otherwise a const local variable becomes a static one.
  options.RelaxedAliasing = host.RelaxedAliasing && host.OptimizationLevel != 0;
  options.DiscardValueNames = true;
  options.EnableNoundefAttrs = false;
  options.DisableLifetimeMarkers = true;
  // The place of an error takes lines too. Only the native CPU device's code keeps them.
  options.setDebugInfo(std::clamp(host.getDebugInfo(), llvm::codegenoptions::LocTrackingOnly,
                                  llvm::codegenoptions::DebugLineTablesOnly));
  options.DwarfVersion = host.DwarfVersion;
  // A call's description would refer to the host's compilation unit, which gdb 13 cannot follow.
  options.DebugCallSiteInfo = false;
  options.DebugNameTable = host.DebugNameTable;
  options.MainFileName = host.MainFileName;
  options.DebugCompilationDir = host.DebugCompilationDir;
  options.DebugPrefixMap = host.DebugPrefixMap;
  options.DebugColumnInfo = true;
  return options;
}

void retarget(clang::CompilerInvocation& invocation) {
  clang::TargetOptions& target = invocation.getTargetOpts();
  clang::FrontendOptions& front_end = invocation.getFrontendOpts();
  // @clause{device-type-layout} @clause{device-other-type-layout}
  front_end.AuxTriple = target.Triple;
  front_end.AuxTargetCPU = target.CPU;
  front_end.AuxTargetFeatures = target.FeaturesAsWritten;
  front_end.DisableFree = false;
  target = {};
  // @clause{deduction-generic} @clause{deduction-always-generic} @clause{deduction-static-storage}
  // @clause{deduction-constants-global} @clause{deduction-temporaries}
  // @clause{external-raw-pointers}
  target.Triple = "spirv64-unknown-unknown";
  // @clause{device-type-layout} @clause{device-other-type-layout} @clause{device-fundamental-types}
  target.HostTriple = front_end.AuxTriple;

  clang::LangOptions& language = invocation.getLangOpts();
  language.SYCLIsHost = false;
  // @clause{macro-device-only} @clause{macro-two-passes}
  language.SYCLIsDevice = true;
  language.ConvergentFunctions = true;
  language.Sanitize.clear();
  std::erase(language.NoBuiltinFuncs, "memcpy"); // --check asks for that, but of the host pass.
  language.OpenMP = 0;                           // @clause{dialect-openmp}
  language.OpenMPSimd = false;
  language.MathErrno = true; // Keeps <cmath> as calls, which the device library defines.
  language.setStackProtector(clang::LangOptions::SSPOff);
  language.setSignedOverflowBehavior(language.isSignedOverflowDefined()
                                         ? clang::LangOptions::SOB_Defined
                                         : clang::LangOptions::SOB_Undefined);
  language.setComplexRange(clang::LangOptions::CX_Improved);

  invocation.getCodeGenOpts() = device_code_options(invocation.getCodeGenOpts());
  invocation.getDependencyOutputOpts() = {};
  invocation.getDiagnosticOpts().DiagnosticSerializationFile.clear();

  clang::PreprocessorOptions& preprocessor = invocation.getPreprocessorOpts();
  preprocessor.addMacroUndef("_FORTIFY_SOURCE");          // Its checked copies are not on a device.
  preprocessor.addMacroUndef("_GLIBCXX_SANITIZE_VECTOR"); // Nor are the hooks that this calls.
  if (!preprocessor.ImplicitPCHInclude.empty())
    preprocessor.ImplicitPCHInclude += device_header_suffix;
}

/// x is SYCL's last dimension.
sycl::detail::extent extent_of(const attribute_value& sizes) {
  sycl::detail::extent result{1, 1, 1};
  for (std::size_t axis = 0; axis < sizes[0]; ++axis) result[axis] = sizes[sizes[0] - axis];
  return result;
}

class device_consumer : public clang::MultiplexConsumer {
public:
  struct job {
    clang::CompilerInstance& host;
    const std::vector<source_kernel>& kernels;
    const device_request& request;
    llvm::LLVMContext context{};
    std::optional<device_code> result{};
  };

  device_consumer(job& work, clang::CompilerInstance& device, clang::CodeGenerator* generator)
      : MultiplexConsumer(std::unique_ptr<clang::ASTConsumer>{generator}), work_(work),
        device_(device), generator_(*generator) {}

  void HandleTranslationUnit(clang::ASTContext& context) override {
    DiagnosticsEngine& diagnostics = context.getDiagnostics();
    if (diagnostics.hasErrorOccurred()) return;
    diagnostics.setIgnoreAllWarnings(work_.host.getDiagnostics().getIgnoreAllWarnings());
    try {
      const auto kernels = request_entries(context);
      MultiplexConsumer::HandleTranslationUnit(context);
      if (!diagnostics.hasErrorOccurred()) lower(context, kernels);
    } catch (const std::runtime_error& failure) {
      report(context, DiagnosticsEngine::Error, {}, failure.what());
    }
  }

private:
  struct requested {
    std::size_t index;
    source_kernel kernel;
    std::string symbol;
  };

  /// Has code generated for the kernels that the host submits, and for no others.
  /// @clause{host-function-unrestricted} @clause{device-function-reach}
  /// @clause{kernel-same-in-both-passes}
  std::vector<requested> request_entries(clang::ASTContext& context) {
    const std::vector<source_kernel> seen = find_kernels(context);
    const auto matches = match_kernels(work_.kernels, seen);

    std::vector<requested> entries;
    for (const auto& [index, on_host] : llvm::enumerate(work_.kernels)) {
      const source_kernel* found = matches[index];
      // @clause{dialect-copyable-on-device}
      if (on_host.uncopyable_on_host)
        check_copyable(found ? device_.getSema() : work_.host.getSema(), found ? *found : on_host);
      if (!found) {
        report(work_.host.getASTContext(), DiagnosticsEngine::Warning, on_host.location(),
               "the device pass does not see this kernel, so only the host device can run it");
      } else if (found->layout != on_host.layout) {
        report(context, DiagnosticsEngine::Error, found->location(),
               "the arguments of this kernel differ between the host pass and the device pass");
      } else {
        const clang::GlobalDecl entry{
            llvm::cast<clang::FunctionDecl>(found->member(names::device_entry))};
        entries.push_back(
            {index, *found, generator_.GetAddrOfGlobal(entry, false)->getName().str()});
      }
    }
    return entries;
  }

  /// The overload of the user's call operator that the kernel runs: the nearest to its entry.
  llvm::Function* call_operator(llvm::Function& entry, const source_kernel& kernel) {
    std::deque<llvm::Function*> queue{&entry};
    std::set<const llvm::Function*> seen;
    for (; !queue.empty() && kernel.function_type; queue.pop_front()) {
      const auto* method = llvm::dyn_cast_or_null<clang::CXXMethodDecl>(
          generator_.GetDeclForMangledName(queue.front()->getName()));
      // @clause{kernel-function-inherited} @clause{attribute-position}
      // @clause{restrict-kernels-only}
      if (method && method->getOverloadedOperator() == clang::OO_Call &&
          (clang::declaresSameEntity(method->getParent(), kernel.function_type) ||
           kernel.function_type->isDerivedFrom(method->getParent())))
        return queue.front();
      for (llvm::Instruction& each : llvm::instructions(*queue.front()))
        if (auto* call = llvm::dyn_cast<llvm::CallBase>(&each))
          if (llvm::Function* callee = call->getCalledFunction();
              callee && seen.insert(callee).second)
            queue.push_back(callee);
    }
    return nullptr;
  }

  kernel_facts facts_of(clang::ASTContext& context, llvm::Function& entry,
                        const requested& wanted) {
    const source_kernel& kernel = wanted.kernel;
    const auto constant = [&](const char* name) {
      auto* member = llvm::cast<clang::VarDecl>(work_.kernels[wanted.index].member(name));
      return member->evaluateValue()->getInt().getExtValue();
    };
    kernel_facts facts;
    std::memset(static_cast<void*>(&facts), 0, sizeof(facts)); // Its padding is stored too.
    facts.form = static_cast<sycl::detail::kernel_form>(constant(names::form));
    facts.dimensions = constant(names::dimensions);
    facts.is_serial = constant(names::is_serial) != 0;
    facts.cpu = work_.request.cpu;
    facts.has_default_targets = work_.request.has_default_targets;
    facts.body_size = context.getTypeSizeInChars(kernel.body).getQuantity();
    facts.body_alignment = context.getTypeAlignInChars(kernel.body).getQuantity();

    llvm::Function* code = call_operator(entry, kernel);
    if (!code) return facts;
    if (facts.is_hierarchical()) code->addFnAttr(work_group_function);
    const auto* function =
        llvm::cast<clang::FunctionDecl>(generator_.GetDeclForMangledName(code->getName()));
    // @clause{kernel-returns-void}
    if (!function->getReturnType()->isVoidType())
      report(context, DiagnosticsEngine::Error, function->getLocation(),
             "a kernel must return void");
    // @clause{attribute-work-group-size}
    if (const auto sizes = find_attribute(*function, "reqd_work_group_size")) {
      facts.traits.required_work_group_size = extent_of(*sizes);
      facts.traits.required_dimensions = static_cast<int>(sizes->front());
    }
    // @clause{attribute-hints}
    if (const auto sizes = find_attribute(*function, "work_group_size_hint"))
      facts.traits.work_group_size_hint = extent_of(*sizes);
    // @clause{dialect-default-sub-group-size}
    if (facts.form == sycl::detail::kernel_form::nd_range && !facts.is_serial)
      facts.traits.required_sub_group_size = work_.request.sub_group_size;
    // @clause{attribute-sub-group-size}
    if (const auto size = find_attribute(*function, "reqd_sub_group_size"))
      facts.traits.required_sub_group_size = (*size)[1];
    // @clause{attribute-device-has}
    if (const auto listed = find_attribute(*function, "device_has"))
      facts.traits.required_aspects = (*listed)[1] << sycl::detail::kernel_traits::aspect_list |
                                      1ULL << sycl::detail::kernel_traits::has_aspect_list;
    // @clause{restrict-kernels-only} @clause{restrict-every-launch} @clause{restrict-no-reload}
    if (find_attribute(*function, "kernel_args_restrict"))
      facts.restricted_bytes =
          context.getTypeSizeInChars(context.getCanonicalTagType(kernel.function_type))
              .getQuantity();
    facts.traits.restricted_arguments = facts.restricted_bytes != 0 ? 1 : 0;
    return facts;
  }

  void lower(clang::ASTContext& context, const std::vector<requested>& kernels) {
    llvm::Module& module = *generator_.GetModule();
    auto variables = name_variables(work_.host, generator_);
    const auto restrictions = make_restriction_check(context, generator_, work_.request.portable);
    const bool fuses = work_.request.may_fuse && !has_contraction_pragma(generator_);
    std::set<std::string> waiting, exported;
    for (const requested& each : kernels) {
      llvm::Function& entry = *module.getFunction(each.symbol);
      const function_needs needs = restrictions->check(entry);
      kernel_facts facts = facts_of(context, entry, each);
      // @clause{optional-feature-use} @clause{optional-feature-speculation}
      facts.traits.required_aspects |= needs.aspects;
      facts.fuses_on_gpu = fuses;
      if (const auto* type = each.kernel.function_type)
        mark_known_words(entry, known_words_of(*type));
      const std::string id = std::to_string(each.index);
      mark_kernel(entry, id, entry_point_of(each.kernel), facts, processor_of(work_.host));
      if (needs.other_files) waiting.insert(id);
    }
    // @clause{external-call} @clause{external-definition}
    for (llvm::Function& function : module) {
      const clang::Decl* source = generator_.GetDeclForMangledName(function.getName());
      if (function.isDeclaration() || !source ||
          !source->getMostRecentDecl()->hasAttr<clang::SYCLExternalAttr>())
        continue;
      restrictions->check(function);
      exported.insert(function.getName().str());
    }
    if (context.getDiagnostics().hasErrorOccurred()) return;
    work_.result =
        work_.host.getFrontendOpts().ProgramAction == clang::frontend::ParseSyntaxOnly
            ? device_code{}
            : lower_source(generator_.ReleaseModule(), work_.request.formats, waiting, exported);
    work_.result->variables = std::move(variables);
  }

  job& work_;
  clang::CompilerInstance& device_;
  clang::CodeGenerator& generator_;
};

class device_action : public clang::ASTFrontendAction {
public:
  explicit device_action(device_consumer::job& work) : work_(work) {}

private:
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& device,
                                                        llvm::StringRef) override {
    return std::make_unique<device_consumer>(
        work_, device, clang::CreateLLVMCodeGen(device, "device", work_.context).release());
  }

  device_consumer::job& work_;
};

} // namespace

bool run_for_device(clang::CompilerInstance& host, clang::FrontendAction& action,
                    bool shows_errors) {
  // @clause{macro-standard-preprocessor}
  auto invocation = std::make_shared<clang::CompilerInvocation>(host.getInvocation());
  retarget(*invocation);
  invocation->getFrontendOpts().OutputFile += device_header_suffix;

  clang::CompilerInstance device{invocation, host.getPCHContainerOperations()};
  device.setVirtualFileSystem(host.getVirtualFileSystemPtr());
  device.createDiagnostics(shows_errors ? nullptr : new clang::IgnoringDiagConsumer);
  device.getDiagnostics().setIgnoreAllWarnings(true); // The host pass has given them.
  for (const auto& collector : host.getDependencyCollectors())
    device.addDependencyCollector(collector);
  // The input is read as the host read it, which matters when it is a pipe.
  const clang::SourceManager& sources = host.getSourceManager();
  if (clang::FrontendInputFile& input = invocation->getFrontendOpts().Inputs.front();
      input.getFile() == "-")
    input = {sources.getBufferOrFake(sources.getMainFileID()), input.getKind()};
  return device.ExecuteAction(action) && !device.getDiagnostics().hasErrorOccurred();
}

// @clause{model-single-source} @clause{model-offline-compilation} @clause{macro-single-source}
// @clause{macro-two-passes}
std::optional<device_code> run_device_pass(clang::CompilerInstance& host,
                                           const std::vector<source_kernel>& kernels,
                                           const device_request& request) {
  device_consumer::job work{host, kernels, request};
  device_action action{work};
  return run_for_device(host, action) ? std::move(work.result) : std::nullopt;
}

bool precompile_for_device(clang::CompilerInstance& host) {
  clang::GeneratePCHAction action;
  return run_for_device(host, action);
}

} // namespace refsycl::compiler
