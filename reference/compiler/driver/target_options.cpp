#include "driver/target_options.hpp"

#include "driver/words.hpp"

#include <charconv>
#include <sstream>

namespace refsycl::compiler {
namespace {

/// NN of `PREFIXsm_NN`. The code of `sm_90a` runs on fewer GPUs than that of `sm_90`, and no kernel
/// has the instructions that it adds.
std::optional<std::uint32_t> architecture_in(std::string_view name, std::string_view prefix = "") {
  if (!consume(name, prefix) || !consume(name, "sm_")) return {};
  if (name.ends_with('a')) name.remove_suffix(1);
  std::uint32_t number = 0;
  const auto [end, error] = std::from_chars(name.begin(), name.end(), number);
  return error == std::errc{} && end == name.end() ? std::optional{number} : std::nullopt;
}

/// DPC++ compiles for the last three ahead of time. Their drivers take SPIR-V too.
bool means_spirv(std::string_view name) {
  return is_one_of(name, {"spirv", "spir64", "spirv64", "spir64-unknown-unknown"}) ||
         starts_with_one_of(name, {"spir64_gen", "spir64_x86_64", "intel_gpu_"});
}

} // namespace

bool target_options::forwards_next(std::string_view option) {
  return is_one_of(option.substr(0, option.find('=')),
                   {"-Xsycl-target-backend", "-Xsycl-target-frontend", "-Xsycl-target-linker",
                    "-Xspirv-translator", "-Xs"});
}

bool target_options::read(const std::string& word) {
  std::string_view rest = word;
  if (consume(rest, "-fsycl-targets="))
    read_list(rest);
  else if (forwards_next(word))
    throw std::runtime_error{word + " needs a value"};
  else if (consume(rest, "-Xs") && !starts_with_one_of(rest, {"ycl", "tatic"}))
    read_forwarded("-Xs", std::string{rest});
  else
    return read_architecture(word);
  return true;
}

void target_options::read_forwarded(const std::string& option, const std::string& value) {
  std::string ignored;
  for (const std::string& word : split_words(value))
    if (!read_architecture(word)) ignored.append(ignored.empty() ? "" : " ").append(word);
  if (!ignored.empty())
    warnings_.push_back("ignoring '" + ignored + "' of " + option +
                        ", which is for a tool of DPC++");
}

std::optional<targets> target_options::finish(std::vector<std::string>& warnings) const {
  warnings.insert(warnings.end(), warnings_.begin(), warnings_.end());
  targets formats;
  bool architectures_apply = false;
  for (const code_target& each : named_.value_or(targets{})) {
    if (each != code_target{code_format::ptx}) {
      add_target(formats, each);
      continue;
    }
    architectures_apply = true;
    if (architectures_.empty()) add_target(formats, {each.format, oldest_architecture});
    for (const std::uint32_t number : architectures_) add_target(formats, {each.format, number});
  }
  if (named_ && !architectures_.empty() && !architectures_apply)
    warnings.emplace_back("ignoring the GPU architecture, as -fsycl-targets has neither ptx nor "
                          "nvptx64-nvidia-cuda");
  return named_ ? std::optional{formats} : std::nullopt;
}

std::vector<std::uint32_t> target_options::named_architectures() const {
  std::vector<std::uint32_t> numbers = architectures_;
  for (const auto& [format, architecture] : named_.value_or(targets{}))
    if (format == code_format::ptx && architecture != 0) numbers.push_back(architecture);
  return numbers;
}

void target_options::read_list(std::string_view list) {
  targets& formats = named_.emplace();
  wants_cpu_ = false;
  std::istringstream names{std::string{list} + ","};
  for (std::string name; std::getline(names, name, ',');) {
    const std::uint32_t architecture = architecture_in(name, "nvidia_gpu_").value_or(0);
    // With these, a build for DPC++ runs on the processor. @clause{dialect-generic-target}
    wants_cpu_ = wants_cpu_ || (name.starts_with("spir64") && !name.starts_with("spir64_gen"));
    if (means_spirv(name))
      formats.push_back({code_format::spirv});
    else if (name == "native_cpu")
      formats.push_back({code_format::native_cpu});
    else if (is_one_of(name, {"ptx", "nvptx64", "nvptx64-nvidia-cuda", "nvptx64-nvidia-nvcl"}) ||
             architecture >= oldest_architecture)
      formats.push_back({code_format::ptx, architecture});
    else if (name != "host")
      throw std::runtime_error{"unknown target '" + name + "' in -fsycl-targets: the targets are " +
                               "host, native_cpu, spirv, ptx and nvidia_gpu_sm_NN, from sm_70 on"};
  }
}

bool target_options::read_architecture(std::string_view word) {
  std::string_view list = word;
  if (!consume(list, "--cuda-gpu-arch=") && !consume(list, "--offload-arch=")) return false;
  std::istringstream names{std::string{list} + ","};
  for (std::string name; std::getline(names, name, ',');) {
    const auto number = architecture_in(name);
    if (!number)
      warnings_.push_back("ignoring the GPU architecture '" + name + "', which is no sm_NN");
    else if (*number < oldest_architecture)
      warnings_.push_back("compiling for sm_70, the oldest that RefSYCL has, in place of " + name);
    if (number) architectures_.push_back(std::max(*number, oldest_architecture));
  }
  return true;
}

} // namespace refsycl::compiler
