// A local accessor gets its range at run time, but the source mostly shows what that will be. With
// constant rows, its addresses cost less, and neighbouring elements can be loaded together.

#include "plugin/front_end.hpp"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Analysis/Analyses/ExprMutationAnalyzer.h>

namespace refsycl::compiler {
namespace {

/// The offset in bytes of a member of a class or of its bases.
std::optional<std::uint64_t> offset_of(const clang::CXXRecordDecl& type, llvm::StringRef name) {
  const clang::ASTRecordLayout& layout = type.getASTContext().getASTRecordLayout(&type);
  for (const clang::FieldDecl* field : type.fields())
    if (field->getName() == name) return layout.getFieldOffset(field->getFieldIndex()) / 8;
  for (const clang::CXXBaseSpecifier& each : type.bases()) {
    const clang::CXXRecordDecl* base = each.getType()->getAsCXXRecordDecl();
    if (const auto inner = offset_of(*base, name))
      return layout.getBaseClassOffset(base).getQuantity() + *inner;
  }
  return std::nullopt;
}

void collect_integers(const clang::APValue& value, std::vector<std::uint64_t>& found) {
  if (value.isInt()) found.push_back(value.getInt().getZExtValue());
  for (unsigned i = 0; value.isArray() && i < value.getArrayInitializedElts(); ++i)
    collect_integers(value.getArrayInitializedElt(i), found);
  for (unsigned i = 0; value.isStruct() && i < value.getStructNumBases(); ++i)
    collect_integers(value.getStructBase(i), found);
  for (unsigned i = 0; value.isStruct() && i < value.getStructNumFields(); ++i)
    collect_integers(value.getStructField(i), found);
}

bool is_named(clang::QualType type, llvm::StringRef name) {
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  return record != nullptr && record->getQualifiedNameAsString() == name;
}

/// The sizes with which a variable is constructed, if they are constants and it keeps them.
std::vector<std::uint64_t> lasting_range(const clang::VarDecl& variable) {
  clang::ASTContext& context = variable.getASTContext();
  const auto* owner = llvm::dyn_cast<clang::FunctionDecl>(variable.getDeclContext());
  if (!variable.isLocalVarDecl() || !variable.hasInit() || !owner || !owner->hasBody()) return {};
  const clang::Expr* made = variable.getInit()->IgnoreImplicit();
  if (const auto* cast = llvm::dyn_cast<clang::CXXFunctionalCastExpr>(made))
    made = cast->getSubExpr()->IgnoreImplicit();
  const auto* construction = llvm::dyn_cast<clang::CXXConstructExpr>(made);
  clang::Expr::EvalResult range;
  std::vector<std::uint64_t> sizes;
  if (construction && construction->getNumArgs() != 0 &&
      is_named(construction->getArg(0)->getType(), names::range) &&
      construction->getArg(0)->EvaluateAsRValue(range, context) && !range.HasSideEffects &&
      (variable.getType().isConstQualified() ||
       !clang::ExprMutationAnalyzer{*owner->getBody(), context}.isMutated(&variable)))
    collect_integers(range.Val, sizes);
  return sizes;
}

} // namespace

// @clause{local-accessor-constructors}
known_words known_words_of(const clang::CXXRecordDecl& function_type) {
  known_words words;
  if (!function_type.isLambda()) return words;
  const clang::ASTRecordLayout& layout =
      function_type.getASTContext().getASTRecordLayout(&function_type);
  for (const auto [capture, field] : llvm::zip(function_type.captures(), function_type.fields())) {
    if (!capture.capturesVariable() || !is_named(field->getType(), names::local_accessor)) continue;
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(capture.getCapturedVar());
    if (!variable || variable->getType()->isReferenceType()) continue;
    const auto sizes = lasting_range(*variable);
    for (const char* member : names::accessor_ranges)
      if (const auto start = offset_of(*field->getType()->getAsCXXRecordDecl(), member))
        for (const auto [axis, size] : llvm::enumerate(sizes))
          words[layout.getFieldOffset(field->getFieldIndex()) / 8 + *start + 8 * axis] = size;
  }
  return words;
}

} // namespace refsycl::compiler
