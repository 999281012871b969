#include "driver/command_line.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>
#include <utility>

namespace refsycl::compiler {
namespace {

using words_view = std::initializer_list<std::string_view>;

bool is_one_of(std::string_view word, words_view choices) {
  return std::find(choices.begin(), choices.end(), word) != choices.end();
}

bool starts_with_one_of(std::string_view word, words_view prefixes) {
  return std::any_of(prefixes.begin(), prefixes.end(),
                     [&](std::string_view prefix) { return word.starts_with(prefix); });
}

bool consume(std::string_view& word, std::string_view prefix) {
  if (!word.starts_with(prefix)) return false;
  word.remove_prefix(prefix.size());
  return true;
}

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
                            "-z"});
}

/// Options of DPC++ that ask for what RefSYCL does anyway, or that only tune DPC++ itself.
bool is_harmless(std::string_view option) {
  return is_one_of(option, {"-fsycl", "-sycl-std=2020", "-fsycl-unnamed-lambda", "-fsycl-rdc",
                            "-fno-sycl-rdc", "-fsycl-id-queries-fit-in-int",
                            "-fno-sycl-id-queries-fit-in-int", "-fsycl-early-optimizations",
                            "-fno-sycl-early-optimizations", "-fsycl-dead-args-optimization",
                            "-fno-sycl-dead-args-optimization", "-flink-huge-device-code",
                            "-fsycl-link-huge-device-code", "-fpreview-breaking-changes"}) ||
         starts_with_one_of(option, {"-fsycl-device-code-split", "-fsycl-max-parallel-link-jobs=",
                                     "-fsycl-device-lib=", "-fno-sycl-device-lib="});
}

targets parse_targets(std::string_view list) {
  constexpr std::uint32_t oldest_architecture = 70;
  targets formats;
  std::istringstream names{std::string{list} + ","};
  for (std::string name; std::getline(names, name, ',');) {
    std::string_view rest = name;
    std::uint32_t architecture = 0;
    if (is_one_of(name, {"spirv", "spir64", "spirv64", "spir64-unknown-unknown"})) {
      formats.spirv = 1;
    } else if (is_one_of(name, {"ptx", "nvptx64", "nvptx64-nvidia-cuda", "nvptx64-nvidia-nvcl"})) {
      formats.ptx_architecture = oldest_architecture;
    } else if (consume(rest, "nvidia_gpu_sm_") &&
               std::from_chars(rest.begin(), rest.end(), architecture).ptr == rest.end() &&
               architecture >= oldest_architecture) {
      formats.ptx_architecture = architecture;
    } else if (name != "host") {
      throw std::runtime_error{"unknown target '" + name + "' in -fsycl-targets: the targets are " +
                               "host, spirv, ptx and nvidia_gpu_sm_NN, from sm_70 on"};
    }
  }
  return formats;
}

/// The words of a response file, quoted as GCC has it.
command split_words(std::string_view text) {
  command words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (quote == 0 && std::isspace(static_cast<unsigned char>(letter))) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (letter == '\\' && at + 1 < text.size())
      words.back() += text[++at];
    else if (letter == quote)
      quote = 0;
    else if (quote == 0 && (letter == '"' || letter == '\''))
      quote = letter;
    else
      words.back() += letter;
  }
  return words;
}

class parser {
public:
  request finish() && {
    if (!has_standard_) result_.arguments.insert(result_.arguments.begin(), "-std=gnu++20");
    result_.links = result_.links && !result_.precompiles && !result_.inputs.empty();
    return std::move(result_);
  }

  void read(const command& words, int depth = 0) {
    for (auto word = words.begin(); word != words.end(); ++word) {
      if (*word == "--launcher" && !result_.launched) {
        word = read_launched(word + 1, words.end());
      } else if (word->starts_with('@') && std::filesystem::is_regular_file(word->substr(1))) {
        if (depth > 16) throw std::runtime_error{"response file " + *word + " includes itself"};
        read(split_words(read_file(word->substr(1))), depth + 1);
      } else if (takes_value(*word) && word + 1 != words.end()) {
        note_value(*word, word[1]);
        result_.arguments.insert(result_.arguments.end(), {*word, word[1]});
        ++word;
      } else {
        read_one(*word);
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

  void note_value(std::string_view option, std::string_view value) {
    if (option == "-o") result_.output = value;
    if (option == "-x" && value.ends_with("-header")) result_.precompiles = true;
  }

  void read_one(const std::string& word) {
    std::string_view rest = word;
    if (consume(rest, "-fsycl-targets=")) {
      result_.formats = parse_targets(rest);
    } else if (consume(rest, "--extract-images=")) {
      result_.image_folder = rest;
    } else if (word == "--check") {
      result_.checks = true;
    } else if (word == "--help") {
      result_.help = true;
    } else if (word.starts_with("-sycl-std=") && !is_harmless(word)) {
      throw std::runtime_error{"cannot honour " + word + ": RefSYCL implements SYCL 2020"};
    } else if (consume(rest, "-std=") || consume(rest, "--std=")) {
      has_standard_ = true;
      const std::size_t year = rest.find("++") + 2;
      const bool is_old = is_one_of(rest.substr(std::min(year, rest.size())),
                                    {"98", "03", "0x", "11", "1y", "14", "1z", "17"});
      result_.arguments.push_back(is_old ? "-std=" + std::string{rest.substr(0, year)} + "20"
                                         : word);
    } else if (!is_harmless(word)) {
      if (is_one_of(word, {"-c", "-S", "-E", "-M", "-MM", "-r", "-fsyntax-only", "-###"}))
        result_.links = false;
      if (word == "-" || !word.starts_with('-')) result_.inputs.push_back(word);
      if (word.starts_with('-') && word.size() > 2) note_value(rest.substr(0, 2), rest.substr(2));
      result_.arguments.push_back(word);
    }
  }

  request result_;
  bool has_standard_ = false;
};

} // namespace

request parse_command_line(const command& words) {
  parser reader;
  reader.read(words);
  return std::move(reader).finish();
}

} // namespace refsycl::compiler
