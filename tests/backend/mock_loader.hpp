#pragma once

// An OpenCL loader that stands in front of the real one and injects faults. It also presents each
// device as NVIDIA's driver does, with coarse-grained shared virtual memory and nothing better, and
// refuses a launch that has not declared exactly the live allocations.
//
// With the variable MOCK_OPENCL_HIDE set to "il", "svm" or "profiling", devices lack that as well.
// With "second-il", only the second device of a platform takes no SPIR-V. With "platforms", the
// query for those fails, and with "platform-info" each query about one. With "nothing", devices
// keep their unified shared memory, and a launch must have declared indirect access to each kind of
// it.
//
// Unlike PoCL, it takes no SPIR-V as a binary, and leaves a required size of work-group to the
// caller, as OpenCL 1.2 does.
//
// With MOCK_OPENCL_EMPTY_PLATFORM set, a platform without devices comes before the real ones.

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace mock {

inline constexpr const char* build_log = "mock: register allocation failed";

struct faults {
  std::atomic<bool> fail_builds{false};
  std::atomic<bool> fail_kernels{false};           ///< Programs are built, but give no kernel.
  std::atomic<std::int32_t> flush_status{0};       ///< What each flush returns, unless zero.
  std::atomic<std::int32_t> launch_status{0};      ///< What each launch returns, unless zero.
  std::atomic<std::size_t> memory_limit{SIZE_MAX}; ///< On the sum of all allocations.
  /// What each allocation of that kind of unified shared memory fails with, unless zero.
  std::atomic<std::int32_t> host_status{0}, device_status{0}, shared_status{0};
};

/// A device that exists only as its answers to `clGetDeviceInfo`. It can be put in a context.
struct imaginary_device {
  std::map<std::uint32_t, std::string> answers; ///< The bytes of each, by query.
  /// Whether it answers any other query for a number with the code of that query.
  bool echoes = false;
  bool is_default = false;
};

/// Set before the first use of SYCL, these make up the only platform.
std::vector<imaginary_device>& imaginary_devices();

faults& injected();
std::size_t allocated_bytes();
/// How many programs the real driver has built.
std::size_t builds();

} // namespace mock
