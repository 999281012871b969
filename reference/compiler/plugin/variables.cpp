// The `device_global` variables that a file's device code uses.

#include "plugin/front_end.hpp"

#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/xxhash.h>

namespace refsycl::compiler {
namespace {

bool is_device_global(const clang::VarDecl& variable) {
  const clang::CXXRecordDecl* type =
      variable.getASTContext().getBaseElementType(variable.getType())->getAsCXXRecordDecl();
  return type && type->getQualifiedNameAsString() == names::device_global;
}

/// Tells this compilation from any other of the program, even of the same file.
std::string mark_of(const clang::CompilerInstance& host) {
  const clang::SourceManager& sources = host.getSourceManager();
  const clang::CodeGenOptions& options = host.getCodeGenOpts();
  const std::string text = options.DebugCompilationDir + '\0' +
                           host.getFrontendOpts().Inputs.front().getFile().str() + '\0' +
                           host.getPreprocessor().getPredefines() + '\0' +
                           sources.getBufferOrFake(sources.getMainFileID()).getBuffer().str();
  return "." + llvm::utohexstr(llvm::xxh3_64bits(text));
}

} // namespace

std::vector<used_variable> name_variables(const clang::CompilerInstance& host,
                                          clang::CodeGenerator& generator) {
  std::vector<used_variable> found;
  for (llvm::GlobalVariable& each : generator.GetModule()->globals()) {
    const auto* source =
        llvm::dyn_cast_or_null<clang::VarDecl>(generator.GetDeclForMangledName(each.getName()));
    if (!source || !is_device_global(*source)) continue;
    clang::ASTContext& context = source->getASTContext();
    // @clause{device-global-declaration}
    const clang::VarDecl* definition = source->getDefinition();
    if (source->getTLSKind() != clang::VarDecl::TLS_None || source->getType()->isArrayType() ||
        (definition && !definition->hasConstantInitialization()))
      report(context, clang::DiagnosticsEngine::Error, source->getLocation(),
             "a device_global must be one object, not thread-local, with a constant initial value");
    const std::string symbol = each.getName().str();
    found.push_back(
        {symbol, each.hasLocalLinkage() ? symbol + mark_of(host) : symbol,
         static_cast<std::uint64_t>(context.getTypeSizeInChars(source->getType()).getQuantity()),
         static_cast<std::uint64_t>(context.getDeclAlign(source).getQuantity())});
    name_variable(each, found.back().name);
  }
  return found;
}

} // namespace refsycl::compiler
