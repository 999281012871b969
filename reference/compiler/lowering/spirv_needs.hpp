#pragma once

// What a SPIR-V module asks of a driver, read from the module itself. Nothing here knows of LLVM.

#include <sycl/detail/abi/compiled_kernel.hpp>

#include <string_view>

namespace refsycl::compiler {

struct spirv_needs {
  std::uint32_t version = 0; ///< 12 for 1.2.
  sycl::detail::code_features features = 0;
  std::uint64_t aspects = 0;        ///< As `kernel_traits` has them.
  std::uint32_t sub_group_size = 0; ///< Zero unless it requires one.
  std::string_view extension;       ///< One that it declares, if any. No device is asked for those.
};

/// Throws std::runtime_error if the bytes are not SPIR-V.
spirv_needs needs_of_spirv(std::string_view module);

} // namespace refsycl::compiler
