// Stands in for clang's action under -E and -M, so that what they give covers the device pass. A
// compiler cache takes that output for all on which an object file depends. The arguments:
//   text  print the preprocessed text, as -E does; otherwise only dependencies are wanted

#include "plugin/front_end.hpp"

#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendActions.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/SHA256.h>
#include <llvm/Support/xxhash.h>

namespace refsycl::compiler {
namespace {

std::set<std::string> files_read(const clang::SourceManager& sources) {
  std::set<std::string> files;
  for (const auto& each : llvm::make_range(sources.fileinfo_begin(), sources.fileinfo_end()))
    files.insert(each.first.getName().str());
  return files;
}

// @clause{build-compiler-cache}
struct device_preprocessing : clang::PreprocessorFrontendAction {
  void ExecuteAction() override {
    clang::PreprocessorOutputOptions options;
    options.ShowCPP = true;
    options.ShowLineMarkers = false;
    llvm::raw_string_ostream stream{text};
    clang::DoPrintPreprocessedInput(getCompilerInstance().getPreprocessor(), &stream, options);
    files = files_read(getCompilerInstance().getSourceManager());
  }

  std::string text;
  std::set<std::string> files;
};

class preprocessing : public clang::PluginASTAction {
  bool ParseArgs(const clang::CompilerInstance&, const std::vector<std::string>& words) override {
    prints_ = llvm::is_contained(words, "text");
    return true;
  }

  bool usesPreprocessorOnly() const override { return true; }

  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance&,
                                                        llvm::StringRef) override {
    return nullptr;
  }

  void ExecuteAction() override {
    clang::CompilerInstance& host = getCompilerInstance();
    const std::unique_ptr<llvm::raw_ostream> output =
        prints_ ? host.createDefaultOutputFile(true, getCurrentFileOrBufferName())
                : std::make_unique<llvm::raw_null_ostream>();
    if (!output) return;

    clang::Preprocessor& source = host.getPreprocessor();
    const std::array signs{source.getIdentifierInfo(names::definition),
                           source.getIdentifierInfo("sycl_external")};
    bool has_device_code = false;
    source.setTokenWatcher([&](const clang::Token& token) {
      has_device_code |=
          token.is(clang::tok::identifier) && llvm::is_contained(signs, token.getIdentifierInfo());
    });
    clang::PreprocessorOutputOptions options = host.getPreprocessorOutputOpts();
    options.ShowCPP = true;
    clang::DoPrintPreprocessedInput(source, output.get(), options);
    source.setTokenWatcher(nullptr);
    if (has_device_code) describe_device_pass(host, *output);
  }

  /// Appends text that declares nothing, and changes with whatever the device pass reads.
  static void describe_device_pass(clang::CompilerInstance& host, llvm::raw_ostream& output) {
    device_preprocessing device;
    llvm::SHA256 digest;
    // An error is for the compilation to report, which no cached result may then hide.
    digest.update(run_for_device(host, device, false) ? "" : "error");
    digest.update(device.text);
    for (const std::string& file : tool_files())
      if (const auto bytes = llvm::MemoryBuffer::getFile(file)) {
        digest.update(llvm::utohexstr(llvm::xxh3_64bits((*bytes)->getBuffer())));
        device.files.insert(file);
      }

    // A cache learns from the line markers which files to watch.
    const auto known = files_read(host.getSourceManager());
    if (host.getPreprocessorOutputOpts().ShowLineMarkers)
      for (const std::string& file : device.files)
        if (!known.contains(file)) (output << "# 1 \"").write_escaped(file) << "\"\n";
    output << "static_assert(true, \"device pass " << llvm::toHex(digest.final()) << "\");\n";
  }

  bool prints_ = false;
};

const clang::FrontendPluginRegistry::Add<preprocessing> registration{"refsyclpreprocess",
                                                                     "Preprocess both passes"};

} // namespace
} // namespace refsycl::compiler
