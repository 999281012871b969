// Finding a file's kernels, and checking what they capture.

#include "plugin/front_end.hpp"

#include <clang/AST/Mangle.h>
#include <clang/AST/RecordLayout.h>
#include <clang/Basic/SourceManager.h>
#include <clang/Sema/Lookup.h>
#include <clang/Sema/Sema.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

namespace refsycl::compiler {
namespace {

using clang::DiagnosticsEngine;

// @clause{kernel-same-in-both-passes}
std::string layout_of(clang::ASTContext& context, const source_kernel& kernel) {
  std::string text = std::to_string(context.getTypeSize(kernel.body));
  if (!kernel.function_type) return text;
  for (const clang::FieldDecl* field : kernel.function_type->fields())
    text += " " + std::to_string(context.getFieldOffset(field));
  if (kernel.function_type->isLambda())
    for (const clang::LambdaCapture& capture : kernel.function_type->captures())
      if (capture.capturesVariable()) text += " " + capture.getCapturedVar()->getNameAsString();
  return text;
}

bool is_declared_device_copyable(clang::Sema& sema, clang::QualType type,
                                 clang::SourceLocation where) {
  clang::ASTContext& context = sema.Context;
  auto* trait = look_up<clang::ClassTemplateDecl>(context, {"sycl", "is_device_copyable"});
  if (!trait) return false;
  clang::TemplateArgumentListInfo arguments{where, where};
  arguments.addArgument({type, context.getTrivialTypeSourceInfo(type, where)});
  const clang::QualType answer =
      sema.CheckTemplateIdType(clang::ElaboratedTypeKeyword::None, clang::TemplateName{trait},
                               where, arguments, nullptr, false);
  if (answer.isNull() || !sema.isCompleteType(where, answer)) return false;

  clang::LookupResult found{sema, &context.Idents.get("value"), where,
                            clang::Sema::LookupOrdinaryName};
  sema.LookupQualifiedName(found, answer->getAsCXXRecordDecl());
  auto* value = found.getAsSingle<clang::VarDecl>();
  bool result = false;
  return value &&
         sema.BuildDeclRefExpr(value, value->getType(), clang::VK_LValue, where)
             ->EvaluateAsBooleanCondition(result, context) &&
         result;
}

bool is_sycl_parameter(const clang::CXXRecordDecl& type) {
  return llvm::is_contained({"sycl::accessor", "sycl::local_accessor", "sycl::stream",
                             "sycl::sampled_image_accessor", "sycl::unsampled_image_accessor"},
                            type.getQualifiedNameAsString());
}

bool holds_sycl_parameter(const clang::CXXRecordDecl& type) {
  const auto holds = [](clang::QualType part) {
    const clang::CXXRecordDecl* record = part->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    return record && holds_sycl_parameter(*record);
  };
  return is_sycl_parameter(type) ||
         llvm::any_of(type.bases(), [&](const auto& base) { return holds(base.getType()); }) ||
         llvm::any_of(type.fields(), [&](const auto* each) { return holds(each->getType()); });
}

/// @clause{kernel-argument-types} @clause{kernel-argument-images}
/// @clause{kernel-argument-copyable}
bool is_legal_parameter(clang::Sema& sema, clang::QualType type, clang::SourceLocation where) {
  type = sema.Context.getBaseElementType(type).getUnqualifiedType();
  if (type->isReferenceType()) return false;
  const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
  // @clause{kernel-argument-copyable} @clause{device-copyable-needed}
  // @clause{device-copyable-specialization}
  if (!record || is_sycl_parameter(*record)) return true;
  // It is only RefSYCL's choice that an accessor is trivially copyable in the device pass.
  if (record->isTriviallyCopyable()
          ? !sema.getLangOpts().SYCLIsDevice || !holds_sycl_parameter(*record)
          : is_declared_device_copyable(sema, type, where))
    return true;

  // Otherwise its own copying must be no more than that of its parts.
  const auto is_custom = [](const clang::CXXMethodDecl* method) {
    const auto* constructor = llvm::dyn_cast<clang::CXXConstructorDecl>(method);
    return method->isUserProvided() && (llvm::isa<clang::CXXDestructorDecl>(method) ||
                                        (constructor && constructor->isCopyOrMoveConstructor()));
  };
  const auto is_legal = [&](clang::QualType part) { return is_legal_parameter(sema, part, where); };
  // @clause{kernel-argument-aggregates}
  return !record->isDynamicClass() && llvm::none_of(record->methods(), is_custom) &&
         llvm::all_of(record->bases(),
                      [&](const auto& base) { return is_legal(base.getType()); }) &&
         llvm::all_of(record->fields(),
                      [&](const auto* each) { return is_legal(each->getType()); });
}

/// Warns if a lambda, or one that it has captured, holds `this` without saying so.
/// @clause{kernel-implicit-this}
void check_this_capture(clang::ASTContext& context, const clang::CXXRecordDecl& closure) {
  if (!closure.isLambda()) return;
  for (const clang::LambdaCapture& capture : closure.captures())
    if (capture.getCaptureKind() == clang::LCK_This && capture.isImplicit() &&
        !context.getSourceManager().isInSystemHeader(closure.getLocation()))
      // Not through `report`: where memory is shared the program works, also under -Werror.
      context.getDiagnostics().Report(
          capture.getLocation(),
          context.getDiagnostics().getCustomDiagID(
              DiagnosticsEngine::Warning,
              "the kernel implicitly captures 'this', a pointer to host memory that a GPU cannot "
              "read; copy the members to local variables, or capture '*this'"));
  for (const clang::FieldDecl* field : closure.fields())
    if (const clang::CXXRecordDecl* inner = field->getType()->getAsCXXRecordDecl())
      check_this_capture(context, *inner);
}

// @clause{kernel-argument-reference}
bool check_references(clang::ASTContext& context, const source_kernel& kernel) {
  for (const clang::FieldDecl* field : kernel.function_type->fields())
    if (field->getType()->isReferenceType()) {
      report(context, DiagnosticsEngine::Error, field->getLocation(),
             "a kernel cannot capture by reference: use [=]");
      return false;
    }
  return true;
}

bool is_copyable(clang::Sema& sema, const source_kernel& kernel) {
  return is_legal_parameter(sema, sema.Context.getCanonicalTagType(kernel.function_type),
                            kernel.location());
}

} // namespace

clang::NamedDecl* source_kernel::member(llvm::StringRef member_name) const {
  const auto found = definition->lookup(&definition->getASTContext().Idents.get(member_name));
  if (found.empty())
    throw std::runtime_error{"kernels cannot be compiled from preprocessed text, which has only "
                             "the host's half of the source"};
  return found.front();
}

clang::SourceLocation source_kernel::location() const {
  return function_type ? function_type->getLocation() : definition->getLocation();
}

void check_header_version(clang::ASTContext& context) {
  const auto* version = look_up<clang::VarDecl>(context, {"sycl", "detail", names::version});
  if (!version && !look_up<clang::Decl>(context, {"sycl", "detail", names::definition})) return;
  const clang::APValue* value = version && version->hasInit() ? version->evaluateValue() : nullptr;
  if (!value || !value->isInt() || value->getInt().getZExtValue() != sycl::detail::abi_version)
    throw std::runtime_error{"the SYCL headers are of another release of RefSYCL than this "
                             "compiler: rebuild with the headers that came with it"};
}

// @clause{device-function-reach}
std::vector<source_kernel> find_kernels(clang::ASTContext& context) {
  std::vector<source_kernel> kernels;
  auto* pattern = look_up<clang::ClassTemplateDecl>(context, {"sycl", "detail", names::definition});
  if (!pattern) return kernels;
  for (clang::ClassTemplateSpecializationDecl* definition : pattern->specializations()) {
    if (!definition->isCompleteDefinition()) continue;
    source_kernel kernel{definition,
                         definition->getTemplateArgs()[0].getAsType(),
                         definition->getTemplateArgs()[1].getAsType(),
                         nullptr,
                         {}};
    if (!llvm::cast<clang::FunctionDecl>(kernel.member(names::define))->hasBody()) continue;
    kernel.function_type = llvm::cast<clang::TypedefNameDecl>(kernel.member(names::function_type))
                               ->getUnderlyingType()
                               ->getAsCXXRecordDecl();
    kernel.layout = layout_of(context, kernel);
    kernels.push_back(std::move(kernel));
  }
  return kernels;
}

// @clause{model-kernel-inputs}
void check_copyable(clang::Sema& sema, const source_kernel& kernel) {
  if (is_copyable(sema, kernel)) return;
  // @clause{kernel-argument-copyable}
  const auto complain = [&](clang::SourceLocation where, clang::QualType type) {
    report(sema.Context, DiagnosticsEngine::Error, where,
           "a kernel argument of type '" +
               type.getUnqualifiedType().getAsString(sema.getPrintingPolicy()) +
               "' is not device copyable");
  };
  // @clause{kernel-argument-copyable}
  for (const clang::FieldDecl* field : kernel.function_type->fields())
    if (!is_legal_parameter(sema, field->getType(), field->getLocation()))
      return complain(field->getLocation(), field->getType());
  complain(kernel.location(), sema.Context.getCanonicalTagType(kernel.function_type));
}

void check_kernels(clang::Sema& sema, std::vector<source_kernel>& kernels) {
  std::set<const clang::CXXRecordDecl*> checked;
  std::map<const clang::Type*, const source_kernel*> by_name;
  for (source_kernel& kernel : kernels) {
    if (!kernel.function_type || !checked.insert(kernel.function_type).second) continue;
    // @clause{dialect-copyable-on-device}
    kernel.uncopyable_on_host =
        check_references(sema.Context, kernel) && !is_copyable(sema, kernel);
    check_this_capture(sema.Context, *kernel.function_type);
    if (!kernel.function_type->isLambda()) continue;
    // @clause{kernel-name-unique}
    if (const auto [first, is_new] = by_name.emplace(kernel.name.getTypePtr(), &kernel); !is_new) {
      report(sema.Context, DiagnosticsEngine::Error, kernel.location(),
             "two kernels have the name '" + kernel.name.getAsString(sema.getPrintingPolicy()) +
                 "'");
      report(sema.Context, DiagnosticsEngine::Note, first->second->location(), "the other is here");
    }
  }
}

std::string name_entries(clang::ASTContext& context, const std::vector<source_kernel>& kernels) {
  const std::unique_ptr<clang::MangleContext> mangler{context.createMangleContext()};
  const auto digest_of = [&](clang::QualType name) {
    std::string mangled;
    llvm::raw_string_ostream stream{mangled};
    mangler->mangleCanonicalTypeName(name, stream);
    return llvm::utohexstr(llvm::xxh3_64bits(mangled));
  };
  std::string entries;
  std::set<std::string> seen;
  for (const source_kernel& kernel : kernels)
    if (const std::string digest = digest_of(kernel.name); seen.insert(digest).second)
      entries += digest + '\0';

  // Every other function that takes a kernel's name calls this one.
  if (auto* query = look_up<clang::FunctionTemplateDecl>(context, {"sycl", "get_kernel_id"}))
    for (const clang::FunctionDecl* call : query->specializations()) {
      if (!call->hasBody()) continue;
      const clang::QualType name = call->getTemplateSpecializationArgs()->get(0).getAsType();
      if (const std::string digest = digest_of(name); seen.insert(digest).second)
        entries += digest + ' ' + name.getAsString(context.getPrintingPolicy()) + '\0';
    }
  return entries;
}

} // namespace refsycl::compiler
