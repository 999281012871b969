// Which kernel of the device pass is which of the host pass.

#include "plugin/front_end.hpp"

#include <clang/AST/DynamicRecursiveASTVisitor.h>
#include <clang/AST/Mangle.h>
#include <clang/Basic/SourceManager.h>

namespace refsycl::compiler {
namespace {

/// Numbers a lambda by where it is written. Counting lambdas, as the ABI does, would give the
/// passes different numbers once one of them skips a lambda under `#ifdef __SYCL_DEVICE_ONLY__`.
clang::UnsignedOrNone lambda_position(clang::ASTContext& context, const clang::NamedDecl* type) {
  const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(type);
  if (!record || !record->isLambda()) return std::nullopt;
  const clang::SourceManager& sources = context.getSourceManager();
  llvm::hash_code hash{0};
  const auto add = [&](clang::SourceLocation where) {
    const auto [file, offset] = sources.getDecomposedSpellingLoc(where);
    // The predefined macros, among which are those of the command line, differ between the passes.
    if (!sources.isInPredefinedFile(sources.getSpellingLoc(where)))
      hash = llvm::hash_combine(hash, offset, sources.getBufferData(file).size());
  };
  clang::SourceLocation where = record->getLocation();
  for (; where.isMacroID(); where = sources.getImmediateExpansionRange(where).getBegin())
    add(where);
  add(where);
  return static_cast<unsigned>(hash % (1U << 30)) + 2;
}

std::string mangled(clang::ASTContext& context, clang::QualType type,
                    clang::ItaniumMangleContext::DiscriminatorOverrideTy lambda_number) {
  const std::unique_ptr<clang::MangleContext> mangler{
      clang::ItaniumMangleContext::create(context, context.getDiagnostics(), lambda_number)};
  std::string name;
  llvm::raw_string_ostream stream{name};
  mangler->mangleCanonicalTypeName(type, stream);
  return name;
}

/// Empty for text that is in no file, such as a macro of the command line.
std::string file_position(const clang::SourceManager& sources, clang::SourceLocation where) {
  const auto [file, offset] = sources.getDecomposedLoc(where);
  const auto entry = sources.getFileEntryRefForID(file);
  return entry ? entry->getName().str() + ":" + std::to_string(offset) : "";
}

std::string place_of(const clang::Decl& declaration) {
  const clang::SourceManager& sources = declaration.getASTContext().getSourceManager();
  const clang::SourceLocation where = declaration.getBeginLoc();
  return file_position(sources, sources.getExpansionLoc(where)) + " " +
         file_position(sources, sources.getSpellingLoc(where));
}

/// Lists where the local and the unnamed parts of a type are written. Mangling can give one name to
/// two of those: classes of one name in two blocks, or the lambdas that one pack expansion makes.
class place_collector : public clang::DynamicRecursiveASTVisitor {
public:
  bool VisitTagType(clang::TagType* type) override {
    add(*type->getDecl());
    return true;
  }

  void add(const clang::Decl& any) {
    const clang::Decl& declaration = *any.getCanonicalDecl();
    const auto [earlier, is_new] = numbers_.try_emplace(&declaration, numbers_.size());
    places += "#" + std::to_string(earlier->second);
    if (!is_new) return;

    const auto* tag = llvm::dyn_cast<clang::TagDecl>(&declaration);
    if (declaration.getParentFunctionOrMethod() || (tag && !tag->getIdentifier()))
      add_place(declaration);
    if (const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&declaration))
      add(instance->getTemplateArgs().asArray());
    if (const auto* instance = llvm::dyn_cast<clang::VarTemplateSpecializationDecl>(&declaration))
      add(instance->getTemplateArgs().asArray());
    if (const auto* function = llvm::dyn_cast<clang::FunctionDecl>(&declaration)) {
      if (const auto* arguments = function->getTemplateSpecializationArgs())
        add(arguments->asArray());
      for (const clang::ParmVarDecl* parameter : function->parameters())
        TraverseType(parameter->getType().getCanonicalType());
    }
    if (const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(&declaration);
        record && record->isLambda() && record->getLambdaContextDecl())
      add(*record->getLambdaContextDecl());
    if (const clang::DeclContext* parent = declaration.getDeclContext(); !parent->isFileContext())
      add(*llvm::cast<clang::Decl>(parent));
  }

  std::string places;

private:
  void add(llvm::ArrayRef<clang::TemplateArgument> arguments) {
    using kind = clang::TemplateArgument;
    for (const clang::TemplateArgument& each : arguments) {
      if (each.getKind() == kind::Pack)
        add(each.getPackAsArray());
      else if (each.getKind() == kind::Type)
        TraverseType(each.getAsType().getCanonicalType());
      else if (const clang::QualType type = each.getNonTypeTemplateArgumentType(); !type.isNull())
        TraverseType(type.getCanonicalType());
      if (each.getKind() == kind::Declaration) add(*each.getAsDecl());
    }
  }

  /// One place in the source may make several declarations, which both passes make in one order.
  void add_place(const clang::Decl& declaration) {
    const std::string place = place_of(declaration);
    places += place;
    for (const clang::Decl* sibling : declaration.getLexicalDeclContext()->decls()) {
      if (sibling == &declaration) break;
      if (sibling->getKind() == declaration.getKind() && place_of(*sibling) == place) places += '+';
    }
  }

  std::map<const clang::Decl*, std::size_t> numbers_;
};

// @clause{kernel-name-template-arguments} @clause{kernel-name-any-type}
// @clause{kernel-name-declarable} @clause{kernel-name-local-types}
std::string name_key(const source_kernel& kernel) {
  clang::ASTContext& context = kernel.definition->getASTContext();
  return mangled(context, context.getCanonicalTagType(kernel.definition), lambda_position);
}

// @clause{kernel-name-local-types}
std::string place_key(const source_kernel& kernel) {
  place_collector collector;
  collector.add(*kernel.definition);
  return collector.places;
}

/// The kernels of each pass that have one key.
struct namesakes {
  std::vector<const source_kernel*> host, device;

  bool is_pair() const { return host.size() == 1 && device.size() == 1; }

  std::map<std::string, namesakes> split_by(std::string (*key)(const source_kernel&)) const {
    std::map<std::string, namesakes> groups;
    for (const source_kernel* kernel : host) groups[key(*kernel)].host.push_back(kernel);
    for (const source_kernel* kernel : device) groups[key(*kernel)].device.push_back(kernel);
    return groups;
  }
};

} // namespace

std::vector<const source_kernel*> match_kernels(const std::vector<source_kernel>& host,
                                                const std::vector<source_kernel>& device) {
  namesakes all;
  for (const source_kernel& kernel : host) all.host.push_back(&kernel);
  for (const source_kernel& kernel : device) all.device.push_back(&kernel);

  std::vector<const source_kernel*> matches(host.size());
  const auto match = [&](const namesakes& group) {
    if (group.is_pair()) matches[group.host.front() - host.data()] = group.device.front();
    return group.is_pair();
  };
  // Places count only where names do not suffice, since each pass may have its own definition of a
  // local class. A kernel that is still not one of a pair gets no code, rather than another's.
  // @clause{kernel-name-local-types}
  for (const auto& [name, group] : all.split_by(name_key))
    if (!match(group))
      for (const auto& [place, narrower] : group.split_by(place_key)) match(narrower);
  return matches;
}

std::string entry_point_of(const source_kernel& kernel) {
  constexpr std::size_t longest = 200; // Some drivers make a file name of it.
  std::string name =
      mangled(kernel.definition->getASTContext(), kernel.name,
              [](clang::ASTContext&, const clang::NamedDecl*) -> clang::UnsignedOrNone {
                return std::nullopt;
              });
  name.resize(std::min(name.size(), longest));
  for (char& letter : name)
    if (!llvm::isAlnum(letter)) letter = '_';
  return name;
}

} // namespace refsycl::compiler
