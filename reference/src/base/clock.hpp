#pragma once

#include <chrono>
#include <cstdint>

namespace refsycl {

/// Nanoseconds on the one clock to which every profiling time is converted.
inline std::uint64_t now() {
  return std::chrono::nanoseconds{std::chrono::steady_clock::now().time_since_epoch()}.count();
}

} // namespace refsycl
