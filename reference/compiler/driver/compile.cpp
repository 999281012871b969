#include "driver/compile.hpp"

#include "driver/target_options.hpp"
#include "driver/words.hpp"

#include <cstdlib>

namespace refsycl::compiler {
namespace {

namespace fs = std::filesystem;

bool has_option(const request& asked, words_view options) {
  return std::ranges::any_of(asked.arguments,
                             [&](const std::string& word) { return is_one_of(word, options); });
}

/// Has the plugin stand in for clang where clang would preprocess for the host alone.
command preprocessing_options(const request& asked) {
  const bool lists = has_option(asked, {"-M", "-MM"}), prints = !lists && has_option(asked, {"-E"});
  if ((!lists && !prints) || has_option(asked, {"-dM", "-frewrite-includes"})) return {};
  command words{"-Xclang", "-plugin", "-Xclang", "refsyclpreprocess"};
  if (prints) words.emplace_back("-fplugin-arg-refsyclpreprocess-text");
  return words;
}

/// Whether the code is for x86-64, with the floating-point registers that its ABI has.
bool can_build_native_cpu([[maybe_unused]] const request& asked) {
#ifdef __x86_64__
  return std::ranges::none_of(asked.arguments, [&](const std::string& word) {
    const bool is_foreign =
        (word.starts_with("--target=") && !word.starts_with("--target=x86_64")) ||
        (word == "-target" && &word != &asked.arguments.back() &&
         !(&word)[1].starts_with("x86_64"));
    return is_foreign || is_one_of(word, {"-mno-sse", "-mno-sse2", "-mgeneral-regs-only"});
  });
#else
  return false;
#endif
}

// @clause{native-cpu-default-target} @clause{cuda-default-target}
targets default_formats(const request& asked) {
  if (!has_device_compiler || asked.checks) return {};
  targets formats{{code_format::spirv}};
  for (const std::uint32_t number : asked.gpu_architectures)
    add_target(formats, {code_format::ptx, number});
  if (asked.gpu_architectures.empty()) add_target(formats, {code_format::ptx, oldest_architecture});
  if (can_build_native_cpu(asked)) add_target(formats, {code_format::native_cpu});
  return formats;
}

bool names_native_cpu(const request& asked) {
  return asked.formats &&
         std::ranges::count(*asked.formats, code_target{code_format::native_cpu}) != 0;
}

targets formats_of(const request& asked) {
  targets formats = asked.formats.value_or(default_formats(asked));
  // @clause{dialect-generic-target}
  if (asked.wants_cpu && !asked.checks && can_build_native_cpu(asked))
    add_target(formats, {code_format::native_cpu});
  return formats;
}

/// What the plugin cannot tell from the options that reach it.
/// @clause{native-cpu-march} @clause{native-cpu-not-preferred}
command native_cpu_arguments(const request& asked) {
  if (!can_build_native_cpu(asked))
    throw std::runtime_error{"the target native_cpu needs code for x86-64"};
  command words{"cpu"};
  if (names_native_cpu(asked)) words.emplace_back("cpu-named");
  std::string level;
  for (const std::string& word : asked.arguments) {
    if (starts_with_one_of(word, {"-march=", "-mno-avx", "-mno-fma", "-mno-sse"}))
      words.emplace_back("cpu-fixed");
    if (word.starts_with("-O")) level = word;
  }
  if (level == "-Og") words.emplace_back("cpu-debug");
  return words;
}

command gpu_arguments(const request& asked) {
  command words;
  // @clause{cuda-machine-code}
  for (const std::uint32_t number : asked.gpu_architectures)
    words.push_back("cubin=" + std::to_string(number));
  // @clause{cuda-fused-arithmetic}
  if (std::ranges::none_of(asked.arguments, [](const std::string& word) {
        return starts_with_one_of(word, {"-ffp-contract=", "-ffp-model=", "-frounding-math"});
      }))
    words.emplace_back("fuse");
  return words;
}

/// The options that make the compiler one for SYCL.
command sycl_options(const request& asked) {
  const targets formats = formats_of(asked);
  if (!has_device_compiler) {
    if (asked.portable)
      throw std::runtime_error{"--portable needs a RefSYCL that was built with clang 22"};
    if (!formats.empty())
      throw std::runtime_error{"this RefSYCL was built without clang 22, for the host device only"};
    return {REFSYCL_IGNORE_ATTRIBUTES};
  }
  command plugin_arguments;
  for (const auto& [format, architecture] : formats)
    if (format == code_format::native_cpu)
      append(plugin_arguments, native_cpu_arguments(asked));
    else
      plugin_arguments.push_back(
          format == code_format::spirv ? "spirv" : "ptx=" + std::to_string(architecture));
  append(plugin_arguments, gpu_arguments(asked));
  if (!asked.formats) plugin_arguments.emplace_back("unnamed");
  if (asked.checks) plugin_arguments.emplace_back("check");
  if (asked.sub_group_size != 0)
    plugin_arguments.push_back("sub-group=" + std::to_string(asked.sub_group_size));
  if (asked.portable) plugin_arguments.emplace_back("portable");
  command words = plugin_options(plugin_arguments);
  if (asked.portable) words.emplace_back("-D__REFSYCL_PORTABLE__");
  append(words, preprocessing_options(asked));
  return words;
}

/// Instrumentation for the checking mode. ThreadSanitizer's own library is not to be linked.
command checking_options() {
  command words{"-g", "-D__REFSYCL_CHECK__", "-U_FORTIFY_SOURCE"};
  // libstdc++ then tells where the elements of a vector end.
  append(words, {"-D_GLIBCXX_SANITIZE_STD_ALLOCATOR", "-D_GLIBCXX_SANITIZE_VECTOR"});
  if (REFSYCL_COMPILER_IS_CLANG) // Use-after-scope has it mark the lives of variables at -O0 too.
    append(words, {"--start-no-unused-arguments", "-fsanitize=thread", "-fno-sanitize-link-runtime",
                   "-mllvm", "-tsan-instrument-read-before-write", "-Xclang",
                   "-fsanitize-address-use-after-scope", "--end-no-unused-arguments"});
  else // Given to the compiler proper alone, since GCC's driver would link the library.
    append(words, {"-Wp,-fsanitize=thread", "-Wno-tsan", "-fno-builtin-memcpy",
                   "-fno-builtin-memmove", "-fno-builtin-memset", "-fno-tree-loop-im",
                   "-fno-tree-sra"}); // The last two would read memory that the source does not.
  // The plugin restores memcpy. The other two would read memory that the source does not.
  if (has_device_compiler)
    append(words, {"--start-no-unused-arguments", "-fno-builtin-memcpy", "-mllvm",
                   "-disable-licm-promotion", "-mllvm", "-enable-interleaved-mem-accesses=false",
                   "--end-no-unused-arguments"});
  return words;
}

/// The compiler, after any program that the build system puts in front of it.
command launched_compiler(const request& asked) {
  command words;
  // A cache would keep only the host's half of a precompiled header.
  if (asked.launched && !asked.precompiles) {
    words.assign(asked.launched->begin(), asked.launched->end() - 1);
    // ccache must go by the dependency file, since clang's own preprocessed text lacks device code.
    setenv(has_option(asked, {"-MD", "-MMD"}) ? "CCACHE_DEPEND" : "CCACHE_DISABLE", "1", 1);
    setenv("CCACHE_DIRECT", "1", 1);
    unsetenv("CCACHE_NODIRECT");
    setenv("CCACHE_COMPILERCHECK", "content", 0);
  }
  words.emplace_back(REFSYCL_COMPILER);
  return words;
}

} // namespace

fs::path prefix() { return fs::read_symlink("/proc/self/exe").parent_path().parent_path(); }

command plugin_options(const command& plugin_arguments) {
  command words{"--start-no-unused-arguments", "-Xclang", "-fsycl-is-host",
                "-fplugin=" + (prefix() / "lib/refsycl/plugin.so").string(),
                "-D__REFSYCL_DEVICE_COMPILER__"};
  for (const std::string& each : plugin_arguments) words.push_back("-fplugin-arg-refsycl-" + each);
  words.emplace_back("--end-no-unused-arguments");
  return words;
}

command compiler_arguments(const request& asked) {
  command words = asked.is_cxx ? sycl_options(asked) : command{};
  // The build system chose its options for its own compiler.
  if (asked.launched && has_device_compiler) words.emplace_back("-Wno-unknown-warning-option");
  if (asked.checks) append(words, checking_options());
  // A frame that is larger than the guard below a work-item's stack must not step over it.
  if (asked.is_cxx && !asked.inputs.empty()) words.emplace_back("-fstack-clash-protection");
  append(words, asked.arguments);
  if (!asked.launched && !asked.inputs.empty()) {
    const std::string libraries = prefix() / "lib";
    words.emplace_back("-pthread");
    if (asked.is_cxx) append(words, {"-isystem", prefix() / "include"});
    if (asked.links)
      append(words, {"-L" + libraries, "-lrefsycl", "-Xlinker", "-rpath", "-Xlinker", libraries});
  }
  return words;
}

int compile_apart(const request& asked, const other_source& source, const command& more) {
  command words = asked.checks ? checking_options() : command{};
  if (REFSYCL_COMPILER_IS_CLANG) words.emplace_back("-Qunused-arguments"); // Those of the link.
  append(words, source.arguments);
  append(words, more);
  return run(compiler_call{{REFSYCL_COMPILER}, words}.words());
}

int compile(const request& asked) {
  for (const other_source& source : asked.apart)
    if (const int status = compile_apart(asked, source); status != 0) return status;
  const compiler_call call{launched_compiler(asked), compiler_arguments(asked)};
  if (call.has_file()) return run(call.words());
  become(call.words());
}

} // namespace refsycl::compiler
