#pragma once

#include <cstdint>

namespace sycl::detail {

/// The one version of all that the headers, the device compiler and the runtime agree on, which is
/// this folder and the arguments of an entry point. It rises with each change that a release makes
/// to any of them. Every record, block and unit begins with it, and whoever reads one compares it.
inline constexpr std::uint64_t abi_version = 2;

} // namespace sycl::detail
