#pragma once

// The options that say what kernels are compiled to, in RefSYCL's words and in DPC++'s.

#include "driver/system.hpp"

#include <sycl/detail/abi/unit.hpp>

#include <optional>

namespace refsycl::compiler {

inline constexpr std::uint32_t oldest_architecture = 70;

/// Throws std::runtime_error for a target that it does not know.
class target_options {
public:
  /// Whether the option is one by which DPC++ passes the next word to a tool of a target.
  static bool forwards_next(std::string_view option);

  /// False if the word is no such option.
  bool read(const std::string& word);
  void read_forwarded(const std::string& option, const std::string& value);

  /// Empty if `-fsycl-targets=` was not given. Adds a warning for each thing that has no effect.
  std::optional<targets> finish(std::vector<std::string>& warnings) const;

  /// See `request::gpu_architectures`.
  std::vector<std::uint32_t> named_architectures() const;

  /// See `request::wants_cpu`.
  bool wants_cpu() const { return wants_cpu_; }

private:
  void read_list(std::string_view list);
  bool read_architecture(std::string_view word);

  std::optional<targets> named_; ///< With architecture zero for PTX whose name gives none.
  std::vector<std::uint32_t> architectures_;
  std::vector<std::string> warnings_;
  bool wants_cpu_ = false;
};

} // namespace refsycl::compiler
