#pragma once

#include "driver/system.hpp"

#include <sycl/detail/abi/unit.hpp>

#include <optional>

namespace refsycl::compiler {

/// A source in C or assembly, among inputs that are not. No one command takes both, as clang allows
/// a standard and the options of SYCL only for their own language.
struct other_source {
  command arguments;
  /// In a request that links, the place among its arguments that is kept for the object file.
  std::size_t object_position = 0;
};

/// What the driver was asked to do.
struct request {
  /// For the compiler: all but the driver's own options, with the C++ standard raised to C++20.
  command arguments;
  bool is_cxx = true; ///< False if every input is C or assembly.
  std::vector<other_source> apart;
  /// Set when a build system runs the driver as a launcher: the command that it would have run,
  /// up to and including the compiler. The build system then names RefSYCL's headers and library.
  std::optional<command> launched;
  /// As `-fsycl-targets=` gave them.
  std::optional<targets> formats;
  /// Those that the options name, as 90 for sm_90.
  std::vector<std::uint32_t> gpu_architectures;
  /// `--extract-images=`
  std::optional<std::string> image_folder;
  bool help = false;
  bool checks = false;    ///< `--check`
  bool portable = false;  ///< `--portable`
  bool wants_cpu = false; ///< A name in `-fsycl-targets=` stands for the native CPU device too, if
                          ///< it can be had.
  unsigned sub_group_size = 0; ///< `-fsycl-default-sub-group-size=`
  std::vector<std::string> warnings;

  /// The words that are no option and no option's value, also those in response files.
  std::vector<std::string> inputs;
  std::string output = "a.out";
  bool links = true;
  bool precompiles = false;
};

/// Throws std::runtime_error for a bad option of the driver's own.
request parse_command_line(const command& words);

} // namespace refsycl::compiler
