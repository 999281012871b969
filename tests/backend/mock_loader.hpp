#pragma once

// An OpenCL loader that stands in front of the real one and injects faults. It also presents each
// device as NVIDIA's driver does, with coarse-grained shared virtual memory and nothing better, and
// refuses a launch that has not declared exactly the live allocations.
//
// With the variable MOCK_OPENCL_HIDE set to "il" or "svm", devices lack that as well.

#include <atomic>
#include <cstddef>
#include <cstdint>

namespace mock {

inline constexpr const char* build_log = "mock: register allocation failed";

struct faults {
  std::atomic<bool> fail_builds{false};
  std::atomic<std::int32_t> launch_status{0};      ///< What each launch returns, unless zero.
  std::atomic<std::size_t> memory_limit{SIZE_MAX}; ///< On the sum of all allocations.
};

faults& injected();
std::size_t allocated_bytes();
/// How many programs the real driver has built.
std::size_t builds();

} // namespace mock
