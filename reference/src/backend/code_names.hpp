#pragma once

// How messages and refsycl-ls speak of kinds of code.

#include "backend/interface.hpp"

#include <array>
#include <optional>
#include <string>

namespace refsycl::backend {

/// In the order of `code_feature`.
inline constexpr std::array feature_names{"generic pointers", "work-group collectives",
                                          "sub-groups", "sub-group shuffles",
                                          "a required sub-group size"};

/// The features, separated by commas.
inline std::string name_features(code_features features) {
  std::string names;
  for (std::size_t bit = 0; bit < feature_names.size(); ++bit)
    if ((features >> bit & 1) != 0)
      names += (names.empty() ? "" : ", ") + std::string{feature_names[bit]};
  return names;
}

/// "SPIR-V 1.2", "PTX for sm_70" or "machine code with AVX2".
inline std::string name_target(sycl::detail::code_target target) {
  const std::uint32_t level = target.architecture;
  if (target.format == code_format::native_cpu)
    return level == 0 ? "machine code without AVX2" : "machine code with AVX2";
  if (target.format == code_format::cubin) return "machine code for sm_" + std::to_string(level);
  return target.format == code_format::spirv
             ? "SPIR-V " + std::to_string(level / 10) + "." + std::to_string(level % 10)
             : "PTX for sm_" + std::to_string(level);
}

/// The option that compiles kernels for it.
inline std::string option_for(sycl::detail::code_target target) {
  if (target.format == code_format::native_cpu) return "-fsycl-targets=native_cpu";
  return target.format == code_format::spirv
             ? "-fsycl-targets=spirv"
             : "-fsycl-targets=nvidia_gpu_sm_" + std::to_string(target.architecture);
}

/// The newest compiled code that the device takes, if it takes any.
inline std::optional<sycl::detail::code_target> newest_target(const device& subject) {
  for (const code_format format : {code_format::spirv, code_format::ptx, code_format::native_cpu})
    if (subject.accepts(format)) return {{format, subject.abilities().architecture}};
  return {};
}

} // namespace refsycl::backend
