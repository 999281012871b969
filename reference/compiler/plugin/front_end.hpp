#pragma once

// The parts of the clang plugin. The host pass runs the device pass inside itself, once it has
// parsed the file, and embeds the result in its own module.

#include "lowering/lowering.hpp"

#include <sycl/detail/abi/compiler_names.hpp>

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>

#include <array>
#include <optional>

namespace clang {
class CodeGenerator;
class CompilerInstance;
class FrontendAction;
class Sema;
} // namespace clang

namespace refsycl::compiler {

namespace names = sycl::detail::compiler_names;

void report(clang::ASTContext& context, clang::DiagnosticsEngine::Level level,
            clang::SourceLocation where, const std::string& message);

/// What has that qualified name, or null.
template <class Declaration>
Declaration* look_up(clang::ASTContext& context, std::initializer_list<llvm::StringRef> path) {
  clang::Decl* found = context.getTranslationUnitDecl();
  for (const llvm::StringRef name : path) {
    const auto result = llvm::cast<clang::DeclContext>(found)->lookup(&context.Idents.get(name));
    if (result.empty()) return nullptr;
    found = result.front();
  }
  return llvm::dyn_cast<Declaration>(found);
}

// attributes.cpp

/// Teaches a compiler the kernel attributes, in either pass.
std::unique_ptr<clang::ASTConsumer> accept_attributes(clang::CompilerInstance& compiler,
                                                      bool& saw_sycl_external);

/// The members of `sycl::detail::attribute::value`.
using attribute_value = std::array<std::uint64_t, names::attribute_members>;

/// The attribute of a function, if it has it.
std::optional<attribute_value> find_attribute(const clang::FunctionDecl& function,
                                              llvm::StringRef name);

/// Reports attributes that are missing from the first declaration, or that contradict each other.
void check_attributes(const clang::FunctionDecl& function);

// kernels.cpp

/// A specialisation of `sycl::detail::kernel_definition`, as one pass sees it.
struct source_kernel {
  clang::ClassTemplateSpecializationDecl* definition;
  clang::QualType name, body;
  const clang::CXXRecordDecl* function_type;
  std::string layout;              ///< Equal in both passes if they agree on the body's bytes.
  bool uncopyable_on_host = false; ///< Then the device pass decides.

  clang::NamedDecl* member(llvm::StringRef member_name) const;
  /// Where the user's function object is written.
  clang::SourceLocation location() const;
};

/// Throws if the file's SYCL headers are of another release than this plugin.
void check_header_version(clang::ASTContext& context);

std::vector<source_kernel> find_kernels(clang::ASTContext& context);
/// Reports captures by reference and names that two kernels share, and sets `uncopyable_on_host`.
void check_kernels(clang::Sema& sema, std::vector<source_kernel>& kernels);
/// Reports an argument that is not device copyable.
void check_copyable(clang::Sema& sema, const source_kernel& kernel);
/// The file's part of `names_section`.
std::string name_entries(clang::ASTContext& context, const std::vector<source_kernel>& kernels);

// kernel_identity.cpp

/// For each of the host pass's kernels, the same kernel of the device pass, or null.
std::vector<const source_kernel*> match_kernels(const std::vector<source_kernel>& host,
                                                const std::vector<source_kernel>& device);
/// A name that drivers accept and that profilers demangle.
std::string entry_point_of(const source_kernel& kernel);

// reserved_namespace.cpp

/// Reports what the program declares in namespace `sycl`, specialisations aside.
void check_reserved_namespace(clang::ASTContext& context);

// portability.cpp

/// What the program includes by itself, and where it uses `assert`.
struct own_headers {
  std::set<std::string> included;
  std::vector<clang::SourceLocation> assertions;
};

/// It fills as the file is read. Null if it could not be complete.
std::shared_ptr<own_headers> watch_headers(clang::CompilerInstance& host);
/// Warns of each use of what SYCL 2020 does not promise, as far as the host pass can tell.
void check_portability(clang::ASTContext& context, const std::vector<source_kernel>& kernels,
                       const own_headers* headers);
void report_unportable(clang::ASTContext& context, clang::SourceLocation where,
                       const std::string& what, const std::string& rule);

// variables.cpp

/// Replaces the `device_global` variables of the device's module, which is complete.
std::vector<used_variable> name_variables(const clang::CompilerInstance& host,
                                          clang::CodeGenerator& generator);

// restrictions.cpp

/// What a function needs, with all that it calls.
struct function_needs {
  std::uint64_t aspects = 0;
  bool other_files = false; ///< It calls a `SYCL_EXTERNAL` function that is defined elsewhere.
};

/// Follows the calls of device code, and reports what such code may not do.
class restriction_check {
public:
  virtual ~restriction_check() = default;
  virtual function_needs check(llvm::Function& root) = 0;
};

/// If it `warns_of_library`, it also reports calls of the C and C++ libraries.
std::unique_ptr<restriction_check> make_restriction_check(clang::ASTContext& context,
                                                          clang::CodeGenerator& generator,
                                                          bool warns_of_library);

// native_cpu.cpp

/// What the driver and the host's options ask of device code.
struct device_request {
  targets formats;
  cpu_settings cpu;
  bool portable = false;       ///< `--portable`
  unsigned sub_group_size = 0; ///< `-fsycl-default-sub-group-size=`
  bool has_default_targets = false;
  bool may_fuse = false; ///< No option says how to contract floating-point operations.
};

/// Completes the settings that the driver gave.
cpu_settings cpu_settings_of(const clang::CompilerInstance& host, cpu_settings given);
processor processor_of(const clang::CompilerInstance& host);
/// If `-Rpass` asks for it, says of each kernel whether it was vectorised. A kernel that is not in
/// `kernels` has its line in the text.
void report_vectorisation(clang::CompilerInstance& host, const cpu_functions& functions,
                          const std::vector<source_kernel>& kernels);

// known_words.cpp

/// What the source shows of a kernel's function object, which is at the start of its body.
known_words known_words_of(const clang::CXXRecordDecl& function_type);

// fusing.cpp

/// Whether a pragma says how to contract the arithmetic of any function that has code.
bool has_contraction_pragma(clang::CodeGenerator& generator);

// device_pass.cpp

/// Compiles the host's file again, for devices. A kernel's id is its index. Gives nothing after
/// reporting an error.
std::optional<device_code> run_device_pass(clang::CompilerInstance& host,
                                           const std::vector<source_kernel>& kernels,
                                           const device_request& request);

/// Runs an action on the host's file as the device pass sees it. Gives whether it met no error.
bool run_for_device(clang::CompilerInstance& host, clang::FrontendAction& action,
                    bool shows_errors = true);

/// Makes the device's half of the precompiled header that the host is making.
bool precompile_for_device(clang::CompilerInstance& host);

} // namespace refsycl::compiler
