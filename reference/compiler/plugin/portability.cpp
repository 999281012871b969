// `--portable`: a warning at each use of something that SYCL 2020 does not promise.

#include "plugin/front_end.hpp"

#include <sycl/detail/runtime/clause.hpp>

#include <clang/AST/Attr.h>
#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/ExprCXX.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>
#include <clang/Lex/PreprocessorOptions.h>

namespace refsycl::compiler {
namespace {

using sycl::detail::clause;

/// By how their names begin, after `sycl::`. The first that fits counts.
constexpr std::pair<const char*, clause> extension_names[] = {
    {"ext::oneapi::bfloat16", clause{"bfloat16-format"}},
    {"ext::oneapi::dot_acc", clause{"dot-accumulate"}},
    {"ext::oneapi::group_ballot", clause{"group-ballot"}},
    {"ext::oneapi::sub_group_mask", clause{"sub-group-mask-construct"}},
    {"ext::oneapi::group_local_memory", clause{"group-local-memory-shared"}},
    {"ext::oneapi::this_work_item", clause{"oneapi-this-work-item"}},
    {"ext::oneapi::peer_access", clause{"peer-access-query"}},
    {"ext::oneapi::property::queue::priority", clause{"queue-priority-hint"}},
    {"ext::oneapi::property", clause{"dialect-discard-events"}},
    {"ext::oneapi::info", clause{"dialect-device-queries"}},
    {"ext::oneapi::experimental::info::kernel", clause{"dialect-resident-groups"}},
    {"kernel::ext_", clause{"dialect-resident-groups"}},
    {"ext::oneapi::experimental::info", clause{"dialect-device-queries"}},
    {"ext::oneapi::experimental::this_", clause{"dialect-older-queries"}},
    {"ext::oneapi::experimental::printf", clause{"printf-output"}},
    {"ext::oneapi::experimental::device_global", clause{"device-global-in-kernels"}},
    {"ext::oneapi::experimental::device_image_scope", clause{"device-global-properties"}},
    {"ext::oneapi::experimental::host_access", clause{"device-global-properties"}},
    {"ext::oneapi::experimental::properties", clause{"dialect-properties"}},
    {"ext::oneapi::experimental::empty_properties", clause{"dialect-properties"}},
    {"ext::oneapi::experimental::group_", clause{"group-load-store"}},
    {"ext::oneapi::experimental::data_placement", clause{"group-load-placement"}},
    {"ext::oneapi::experimental::contiguous_memory", clause{"group-load-hints"}},
    {"ext::oneapi::experimental::full_group", clause{"group-load-hints"}},
    {"ext::oneapi::experimental::alignment", clause{"group-load-hints"}},
    {"ext::oneapi::experimental", clause{"bfloat16-functions"}},
    {"ext::oneapi", clause{"dialect-function-objects"}},
    {"ext::intel::info::device::memory_clock", clause{"dialect-memory-clock"}},
    {"ext::intel::info", clause{"dialect-free-memory"}},
    {"ext::intel", clause{"usm-pointer-aliases"}},
    {"ext::refsycl::level_zero", clause{"level-zero-macro"}},
    {"ext::refsycl", clause{"execution-policies-macro"}},
    {"khr::this_", clause{"khr-work-item-queries-macro"}},
    {"khr::info", clause{"khr-max-work-groups-macro"}},
    {"khr::static_addrspace_cast", clause{"static-addrspace-cast-macro"}},
    {"khr::dynamic_addrspace_cast", clause{"dynamic-addrspace-cast-macro"}},
    {"khr::", clause{"khr-group-interface-macro"}},
    {"device_ptr", clause{"usm-pointer-aliases"}},
    {"host_ptr", clause{"usm-pointer-aliases"}},
    {"aspect::ext_", clause{"dialect-free-memory"}},
    {"backend::cuda", clause{"cuda-short-name"}},
    {"backend::ext_oneapi_hip", clause{"dialect-absent-backends"}},
    {"backend::ext_", clause{"backend-vendor-names"}},
    {"device::ext_oneapi_can_access_peer", clause{"peer-access-query"}},
    {"device::ext_", clause{"peer-access-enable"}},
    {"handler::ext_", clause{"enqueue-barrier-all"}},
    {"platform::khr_", clause{"khr-default-context"}},
    {"queue::ext_", clause{"enqueue-barrier-all"}},
    {"queue::khr_empty", clause{"khr-queue-empty-macro"}},
    {"queue::khr_flush", clause{"khr-queue-flush-macro"}}};

constexpr const char* scalar_aliases[] = {"schar", "uchar",    "ushort",   "uint",
                                          "ulong", "longlong", "ulonglong"};

bool is_refsycl_header(const clang::SourceManager& sources, clang::SourceLocation where) {
  return sources.getFilename(sources.getFileLoc(where)).contains("/include/sycl/");
}

bool is_users(const clang::SourceManager& sources, clang::SourceLocation where) {
  return where.isValid() && !sources.isInSystemHeader(where) && !is_refsycl_header(sources, where);
}

/// The clause that `REFSYCL_DIALECT` gave it, or nothing.
std::optional<std::string> marked_rule(const clang::Decl& entity) {
  for (const auto* mark : entity.specific_attrs<clang::AnnotateAttr>())
    if (mark->getAnnotation() == "refsycl.dialect")
      return (*mark->args_begin())->tryEvaluateString(entity.getASTContext());
  return {};
}

/// Notes which headers the program includes itself, and where it uses `assert`.
struct inclusion_watcher : clang::PPCallbacks {
  inclusion_watcher(const clang::SourceManager& sources, std::shared_ptr<own_headers> seen)
      : sources(sources), seen(std::move(seen)) {}

  void InclusionDirective(clang::SourceLocation where, const clang::Token&, llvm::StringRef name,
                          bool, clang::CharSourceRange, clang::OptionalFileEntryRef,
                          llvm::StringRef, llvm::StringRef, const clang::Module*, bool,
                          clang::SrcMgr::CharacteristicKind) override {
    if (!is_refsycl_header(sources, where) && !sources.getFilename(where).contains("/c++/"))
      seen->included.insert(name.str());
  }

  void MacroExpands(const clang::Token& name, const clang::MacroDefinition& macro,
                    clang::SourceRange, const clang::MacroArgs*) override {
    if (name.getIdentifierInfo()->isStr("assert") &&
        sources.isInSystemHeader(macro.getMacroInfo()->getDefinitionLoc()))
      seen->assertions.push_back(name.getLocation());
  }

  const clang::SourceManager& sources;
  std::shared_ptr<own_headers> seen;
};

class form_finder : public clang::DynamicRecursiveASTVisitor {
public:
  form_finder(clang::ASTContext& context, const own_headers* headers)
      : context_(context), sources_(context.getSourceManager()), headers_(headers) {
    ShouldVisitTemplateInstantiations = true;
  }

  void warn(clang::SourceLocation where, const std::string& what, const std::string& rule) {
    if (is_users(sources_, where) && reported_.emplace(where.getRawEncoding(), rule).second)
      report_unportable(context_, where, what, rule);
  }

  /// `old_name` is the header's name in C.
  void need_header(clang::SourceLocation where, const std::string& header,
                   const std::string& old_name = "") {
    if (headers_ && !headers_->included.contains(header) && !headers_->included.contains(old_name))
      warn(where, "that <sycl/sycl.hpp> includes <" + header + ">",
           clause{"dialect-standard-headers"}.id());
  }

  bool TraverseDecl(clang::Decl* declaration) override {
    return !declaration ||
           (!llvm::isa<clang::TranslationUnitDecl>(declaration) &&
            !is_users(sources_, declaration->getLocation())) ||
           clang::DynamicRecursiveASTVisitor::TraverseDecl(declaration);
  }

  bool VisitDeclRefExpr(clang::DeclRefExpr* use) override {
    return named(use->getDecl(), use->getLocation());
  }
  bool VisitMemberExpr(clang::MemberExpr* use) override {
    return named(use->getMemberDecl(), use->getMemberLoc());
  }

  bool VisitTypeLoc(clang::TypeLoc type) override {
    if (const auto alias = type.getAs<clang::TypedefTypeLoc>())
      return named(alias.getDecl(), alias.getNameLoc());
    if (const auto tag = type.getAs<clang::TagTypeLoc>())
      return named(tag.getDecl(), tag.getNameLoc());
    if (const auto made = type.getAs<clang::TemplateSpecializationTypeLoc>())
      return named(made.getTypePtr()->getTemplateName().getAsTemplateDecl(),
                   made.getTemplateNameLoc());
    if (const auto deduced = type.getAs<clang::DeducedTemplateSpecializationTypeLoc>())
      return named(deduced.getTypePtr()->getTemplateName().getAsTemplateDecl(),
                   deduced.getTemplateNameLoc());
    if (const auto used = type.getAs<clang::UsingTypeLoc>())
      return named(used.getDecl()->getTargetDecl(), used.getNameLoc());
    return true;
  }

  /// Parentheses and constants do without the constructor that lets braces narrow.
  bool VisitCXXConstructExpr(clang::CXXConstructExpr* made) override {
    if (const auto rule = marked_rule(*made->getConstructor());
        rule && made->isListInitialization() && !made->getArg(0)->isValueDependent() &&
        !made->getArg(0)->isEvaluatable(context_))
      warn(made->getArg(0)->getExprLoc(), "a narrowing conversion in these braces", *rule);
    return true;
  }

  bool VisitCallExpr(clang::CallExpr* call) override {
    const auto* result = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(
        call->getType()->getAsCXXRecordDecl());
    if (result && result->getQualifiedNameAsString() == "sycl::detail::reduction_variable" &&
        call->getDirectCallee() &&
        call->getDirectCallee()->getQualifiedNameAsString() == "sycl::reduction" &&
        !result->getTemplateArgs()[1].getAsType().isTriviallyCopyableType(context_))
      warn(call->getExprLoc(), "a reduction over a type that is not trivially copyable",
           clause{"dialect-reduction-types"}.id());
    return true;
  }

  /// The traversal leaves out a lambda's call operator, and the instances of a generic one.
  bool VisitLambdaExpr(clang::LambdaExpr* lambda) override {
    VisitDeclaratorDecl(lambda->getCallOperator());
    if (const clang::FunctionTemplateDecl* generic = lambda->getDependentCallOperator())
      for (clang::FunctionDecl* instance : generic->specializations())
        TraverseStmt(instance->getBody());
    return true;
  }

  bool VisitDeclaratorDecl(clang::DeclaratorDecl* declaration) override {
    for (const clang::Attr* each : declaration->attrs()) {
      const auto* note = llvm::dyn_cast<clang::AnnotateAttr>(each);
      if (llvm::isa<clang::SYCLExternalAttr>(each) && !each->isInherited() &&
          is_misplaced(*declaration, sources_.getExpansionLoc(each->getLocation())))
        warn(sources_.getExpansionLoc(each->getLocation()), "SYCL_EXTERNAL in this place",
             clause{"dialect-external-position"}.id());
      else if (note && note->getAnnotation() == "refsycl.kernel_args_restrict")
        warn(each->getLocation(), "this attribute", clause{"restrict-macro"}.id());
      else if (note && note->getAnnotation().starts_with("refsycl.") && is_vendors(*each))
        warn(each->getLocation(), "this attribute", clause{"dialect-attributes"}.id());
    }
    return true;
  }

private:
  bool is_vendors(const clang::Attr& attribute) const {
    const llvm::StringRef text =
        sources_.getCharacterData(sources_.getSpellingLoc(attribute.getRange().getBegin()));
    return text.starts_with("intel") || text.starts_with("cl");
  }

  /// Whether the macro follows a specifier, or precedes `extern "C"`.
  bool is_misplaced(const clang::DeclaratorDecl& declaration, clang::SourceLocation macro) const {
    const auto precedes = [&](clang::SourceLocation one, clang::SourceLocation other) {
      return sources_.isBeforeInTranslationUnit(sources_.getExpansionLoc(one),
                                                sources_.getExpansionLoc(other));
    };
    const auto* linkage =
        llvm::dyn_cast<clang::LinkageSpecDecl>(declaration.getLexicalDeclContext());
    const clang::SourceLocation start = declaration.getInnerLocStart();
    const bool begins_with_attribute = *sources_.getCharacterData(start) == '[';
    return (precedes(start, macro) && !begins_with_attribute) ||
           (linkage && !linkage->hasBraces() && precedes(macro, linkage->getLocation()));
  }

  bool named(const clang::NamedDecl* entity, clang::SourceLocation where) {
    if (!entity || is_users(sources_, entity->getCanonicalDecl()->getLocation())) return true;
    const std::string full_name = entity->getQualifiedNameAsString();
    llvm::StringRef name = full_name;
    if (name.consume_front("sycl::")) {
      if (const auto rule = rule_for(*entity, name)) warn(where, "'" + full_name + "'", *rule);
    } else if (llvm::is_contained({"std::cout", "std::cerr", "std::clog", "std::cin"}, name)) {
      need_header(where, "iostream");
    } else if (name.starts_with("std::chrono::") && entity->getDeclContext()->isFileContext() &&
               entity->getIdentifier()) {
      need_header(where, "chrono");
    } else if (sources_.getFilename(sources_.getFileLoc(entity->getLocation()))
                   .ends_with("/string.h")) {
      need_header(where, "cstring", "string.h");
    }
    return true;
  }

  static std::optional<std::string> rule_for(const clang::NamedDecl& entity, llvm::StringRef name) {
    if (llvm::is_contained(scalar_aliases, name)) return clause{"dialect-scalar-aliases"}.id();
    if (auto rule = marked_rule(entity)) return rule;
    // One warning for an extension's class is enough.
    const bool is_inner = !entity.getDeclContext()->isFileContext() || !entity.getIdentifier();
    if (is_inner && (name.starts_with("ext::") || name.starts_with("khr::"))) return {};
    for (const auto& [start, rule] : extension_names)
      if (name.starts_with(start)) return rule.id();
    return {};
  }

  clang::ASTContext& context_;
  const clang::SourceManager& sources_;
  const own_headers* headers_;
  std::set<std::pair<clang::SourceLocation::UIntTy, std::string>> reported_;
};

} // namespace

// @clause{portable-warns}
void report_unportable(clang::ASTContext& context, clang::SourceLocation where,
                       const std::string& what, const std::string& rule) {
  report(context, clang::DiagnosticsEngine::Warning, where,
         "SYCL 2020 does not promise " + what + " [clause:" + rule + "]");
}

std::shared_ptr<own_headers> watch_headers(clang::CompilerInstance& host) {
  // What a precompiled header has included does not show.
  if (!host.getPreprocessorOpts().ImplicitPCHInclude.empty()) return nullptr;
  auto seen = std::make_shared<own_headers>();
  host.getPreprocessor().addPPCallbacks(
      std::make_unique<inclusion_watcher>(host.getSourceManager(), seen));
  return seen;
}

// @clause{portable-warns} @clause{portable-quiet}
void check_portability(clang::ASTContext& context, const std::vector<source_kernel>& kernels,
                       const own_headers* headers) {
  if (!look_up<clang::NamespaceDecl>(context, {"sycl"})) return;
  form_finder finder{context, headers};
  finder.TraverseDecl(context.getTranslationUnitDecl());
  if (headers)
    for (const clang::SourceLocation where : headers->assertions)
      finder.need_header(where, "cassert", "assert.h");
  for (const source_kernel& kernel : kernels) {
    if (kernel.uncopyable_on_host)
      finder.warn(kernel.location(), "an argument that is device copyable only in the device pass",
                  clause{"dialect-copyable-on-device"}.id());
    for (const clang::FieldDecl* member : kernel.body->getAsCXXRecordDecl()->fields())
      if (const clang::CXXRecordDecl* type = member->getType()->getAsCXXRecordDecl())
        if (const auto rule = marked_rule(*type))
          finder.warn(kernel.location(), "that a kernel's argument is an lvalue", *rule);
  }
}

} // namespace refsycl::compiler
