// The checking mode's one check at compile time, since a declaration leaves no trace in a run.

#include "plugin/front_end.hpp"

#include <clang/AST/ASTContext.h>
#include <clang/Basic/SourceManager.h>

namespace refsycl::compiler {
namespace {

// @clause{header-reserved-namespace}
void check_members(clang::ASTContext& context, const clang::NamespaceDecl& scope) {
  for (const clang::Decl* member : scope.decls()) {
    if (const auto* inner = llvm::dyn_cast<clang::NamespaceDecl>(member))
      check_members(context, *inner);
    else if (llvm::isa<clang::NamedDecl>(member) && !member->isImplicit() &&
             !llvm::isa<clang::ClassTemplateSpecializationDecl,
                        clang::VarTemplateSpecializationDecl>(member))
      report(context, clang::DiagnosticsEngine::Error, member->getLocation(),
             "the program declares a name in namespace sycl [clause:header-reserved-namespace]");
  }
}

} // namespace

void check_reserved_namespace(clang::ASTContext& context) {
  const clang::SourceManager& sources = context.getSourceManager();
  for (const clang::Decl* each : context.getTranslationUnitDecl()->noload_decls()) {
    const auto* scope = llvm::dyn_cast<clang::NamespaceDecl>(each);
    if (scope && scope->getName() == "sycl" &&
        !sources.getFilename(sources.getFileLoc(scope->getLocation())).contains("/include/sycl/"))
      check_members(context, *scope);
  }
}

} // namespace refsycl::compiler
