#include "driver/command_line.hpp"

#include "driver/target_options.hpp"
#include "driver/words.hpp"

#include <utility>

namespace refsycl::compiler {
namespace {

bool takes_value(std::string_view option) {
  return is_one_of(option, {"-o",
                            "-x",
                            "-D",
                            "-U",
                            "-I",
                            "-L",
                            "-l",
                            "-MF",
                            "-MT",
                            "-MQ",
                            "-include",
                            "-include-pch",
                            "-imacros",
                            "-isystem",
                            "-iquote",
                            "-idirafter",
                            "-isysroot",
                            "--sysroot",
                            "-target",
                            "-Xclang",
                            "-Xlinker",
                            "-Xassembler",
                            "-Xpreprocessor",
                            "-mllvm",
                            "-T",
                            "-u",
                            "-z",
                            "-B",
                            "-e",
                            "-iprefix",
                            "-iwithprefix",
                            "-iwithprefixbefore",
                            "-MJ",
                            "--param",
                            "-rpath",
                            "-Xcuda-ptxas",
                            "--serialize-diagnostics"});
}

/// Options of DPC++ that ask for what RefSYCL does anyway, or that only tune DPC++ itself.
/// @clause{dialect-options}
bool is_harmless(std::string_view option) {
  return is_one_of(option, {"-fsycl",
                            "-sycl-std=2020",
                            "-fsycl-unnamed-lambda",
                            "-fno-sycl-unnamed-lambda",
                            "-fsycl-rdc",
                            "-fno-sycl-rdc",
                            "-fsycl-id-queries-fit-in-int",
                            "-fno-sycl-id-queries-fit-in-int",
                            "-fsycl-early-optimizations",
                            "-fno-sycl-early-optimizations",
                            "-fsycl-dead-args-optimization",
                            "-fno-sycl-dead-args-optimization",
                            "-flink-huge-device-code",
                            "-fsycl-link-huge-device-code",
                            "-fpreview-breaking-changes",
                            "-fsycl-instrument-device-code",
                            "-fno-sycl-instrument-device-code",
                            "-fsycl-optimize-non-user-code",
                            "-fsycl-fp32-prec-sqrt",
                            "-foffload-fp32-prec-div",
                            "-foffload-fp32-prec-sqrt",
                            "-fno-offload-fp32-prec-div",
                            "-fno-offload-fp32-prec-sqrt",
                            "-ftarget-compile-fast",
                            "--offload-compress",
                            "-Wsycl-strict",
                            "-Wno-sycl-strict",
                            "-Wno-sycl-target",
                            "-lsycl"}) ||
         starts_with_one_of(option, {"-fsycl-device-code-split", "-fsycl-max-parallel-link-jobs=",
                                     "-fsycl-device-lib=", "-fno-sycl-device-lib=",
                                     "-fsycl-range-rounding=", "-ftarget-register-alloc-mode="});
}

/// Clang's spelling of an option of Intel's compiler. Any other word is left as it is.
/// @clause{dialect-options}
std::string respelled(const std::string& word) {
  if (is_one_of(word, {"-qopenmp", "-fiopenmp"})) return "-fopenmp";
  if (is_one_of(word, {"-qopenmp-simd", "-fiopenmp-simd"})) return "-fopenmp-simd";
  if (is_one_of(word, {"-xHost", "-xhost"})) return "-march=native";
  if (is_one_of(word, {"-fp-model=precise", "-fp-model=strict", "-fp-model=fast"}))
    return "-f" + word.substr(1);
  return word;
}

/// Zero leaves the size to the device. @clause{dialect-default-sub-group-size}
unsigned sub_group_size_in(std::string_view value) {
  if (is_one_of(value, {"auto", "automatic", "primary"})) return 0;
  if (!is_one_of(value, {"1", "2", "4", "8", "16", "32", "64"}))
    throw std::runtime_error{
        "-fsycl-default-sub-group-size takes a power of two up to 64, or auto"};
  return std::stoi(std::string{value});
}

/// An option with its value, or an input.
struct argument {
  enum class role : std::uint8_t { option, output, language, c_standard, cxx_standard, input };

  role what;
  command words;
  std::string language{}; ///< For an input, that of the last `-x`.
};

using role = argument::role;

/// The language of an input that is C or assembly. Empty for any other.
std::string other_language(const argument& input, bool has_c_standard) {
  if (input.what != role::input) return {};
  if (input.language != "none")
    return is_one_of(input.language,
                     {"c", "c-header", "cpp-output", "assembler", "assembler-with-cpp"})
               ? input.language
               : "";
  const std::string& name = input.words.front();
  if (name.ends_with(".s")) return "assembler";
  if (name.ends_with(".S") || name.ends_with(".sx")) return "assembler-with-cpp";
  // A C++ compiler takes such a file for C++, which it cannot be if it has a standard of C.
  return name.ends_with(".c") && has_c_standard ? "c" : "";
}

/// The option, with a standard of C++ before C++20 raised to that.
/// @clause{model-cpp-twenty}
argument standard_option(const std::string& word, std::string_view name) {
  const std::size_t mark = name.find("++");
  if (mark == std::string_view::npos) return {role::c_standard, {word}};
  const bool is_old =
      is_one_of(name.substr(mark + 2), {"98", "03", "0x", "11", "1y", "14", "1z", "17"});
  return {role::cxx_standard,
          {is_old ? "-std=" + std::string{name.substr(0, mark)} + "++20" : word}};
}

class parser {
public:
  request finish() && {
    result_.formats = targets_.finish(result_.warnings);
    result_.gpu_architectures = targets_.named_architectures();
    result_.wants_cpu = targets_.wants_cpu();
    if (is_quiet_) result_.warnings.clear();
    result_.links = result_.links && !result_.precompiles && !result_.inputs.empty();

    const bool has_c_standard = has(role::c_standard);
    const auto others = static_cast<std::size_t>(std::ranges::count_if(
        read_, [&](const auto& each) { return !other_language(each, has_c_standard).empty(); }));
    result_.is_cxx = others == 0 || others < result_.inputs.size();
    const bool splits = others != 0 && result_.is_cxx && !(result_.launched && result_.links);

    command& words = result_.arguments;
    // @clause{model-cpp-twenty}
    if (result_.is_cxx && !has(role::cxx_standard) && (splits || !has_c_standard))
      words.emplace_back("-std=gnu++20");
    for (const argument& each : read_) {
      const std::string language = other_language(each, has_c_standard);
      if (splits && !language.empty())
        set_apart(each, language);
      else if (!result_.is_cxx && !language.empty())
        append(words, {"-x" + language, each.words.front()});
      else if (splits && each.what == role::input)
        append(words, {"-x" + each.language, each.words.front()});
      else if (!splits || (each.what != role::c_standard && each.what != role::language))
        append(words, each.words);
    }
    return std::move(result_);
  }

  void read(const command& words, int depth = 0) {
    for (auto word = words.begin(); word != words.end(); ++word) {
      if (*word == "--launcher" && !result_.launched) {
        word = read_launched(word + 1, words.end());
      } else if (word->starts_with('@') && std::filesystem::is_regular_file(word->substr(1))) {
        if (depth > 16) throw std::runtime_error{"response file " + *word + " includes itself"};
        read(split_words(read_file(word->substr(1))), depth + 1);
      } else if (target_options::forwards_next(*word) && word + 1 != words.end()) {
        targets_.read_forwarded(*word, word[1]);
        ++word;
      } else if (takes_value(*word) && word + 1 != words.end()) {
        read_.push_back({note_value(*word, word[1]), {*word, word[1]}});
        ++word;
      } else {
        read_one(respelled(*word));
      }
    }
  }

private:
  /// Reads `[LAUNCHER...] -- COMPILER`, and gives the position of the compiler.
  command::const_iterator read_launched(command::const_iterator word, command::const_iterator end) {
    const auto mark = std::find(word, end, "--");
    if (end - mark < 2) throw std::runtime_error{"--launcher needs '--' and then a compiler"};
    result_.launched.emplace(word, mark).push_back(mark[1]);
    return mark + 1;
  }

  role note_value(std::string_view option, std::string_view value) {
    if (option == "-o") {
      result_.output = value;
      return role::output;
    }
    if (option != "-x") return role::option;
    language_ = value;
    if (value.ends_with("-header")) result_.precompiles = true;
    return role::language;
  }

  bool has(role what) const { return std::ranges::count(read_, what, &argument::what) != 0; }

  void set_apart(const argument& input, const std::string& language) {
    other_source& source = result_.apart.emplace_back();
    for (const argument& each : read_)
      if (each.what == role::option || each.what == role::c_standard)
        append(source.arguments, each.words);
    append(source.arguments, {"-x", language, input.words.front()});
    if (!result_.links) return;
    source.object_position = result_.arguments.size() + 1;
    append(result_.arguments, {"-xnone", ""});
  }

  void read_one(const std::string& word) {
    std::string_view rest = word;
    if (targets_.read(word)) return;
    if (consume(rest, "--extract-images=")) {
      result_.image_folder = rest;
    } else if (word == "--check") {
      result_.checks = true;
    } else if (consume(rest, "-fsycl-default-sub-group-size=")) {
      result_.sub_group_size = sub_group_size_in(rest);
    } else if (word == "--portable") {
      result_.portable = true;
    } else if (word == "--help") {
      result_.help = true;
    } else if (word.starts_with("-sycl-std=") && !is_harmless(word)) {
      throw std::runtime_error{"cannot honour " + word + ": RefSYCL implements SYCL 2020"};
    } else if (consume(rest, "-std=") || consume(rest, "--std=")) {
      read_.push_back(standard_option(word, rest));
    } else if (word == "-" || !word.starts_with('-')) {
      result_.inputs.push_back(word);
      read_.push_back({role::input, {word}, language_});
    } else if (!is_harmless(word)) {
      if (is_one_of(word, {"-c", "-S", "-E", "-M", "-MM", "-r", "-fsyntax-only", "-###"}))
        result_.links = false;
      is_quiet_ = is_quiet_ || word == "-w";
      read_.push_back(
          {word.size() > 2 ? note_value(rest.substr(0, 2), rest.substr(2)) : role::option, {word}});
    }
  }

  request result_;
  std::vector<argument> read_;
  target_options targets_;
  std::string language_ = "none";
  bool is_quiet_ = false;
};

} // namespace

request parse_command_line(const command& words) {
  parser reader;
  reader.read(words);
  return std::move(reader).finish();
}

} // namespace refsycl::compiler
