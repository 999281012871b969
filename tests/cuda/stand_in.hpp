#pragma once

// A stand-in for CUDA's driver. It runs no kernel. It keeps memory, streams and events as the
// driver's documentation describes them, and a stream advances only while a call waits for it.
// It has two GPUs of compute capability 9.0, and one that is too old.

#include "cuda/driver.hpp"

#include <array>
#include <map>
#include <mutex>
#include <string>
#include <vector>

namespace stand_in {

inline constexpr std::size_t gpu_memory = std::size_t{256} << 20, local_memory = 227 << 10;

struct launch {
  std::string image; ///< As it was loaded, up to a null byte.
  int gpu;
  std::array<unsigned, 3> groups, group;
  unsigned local_memory;
  std::vector<std::uint64_t> arguments; ///< For a module that the test has loaded.
};

/// What a test sets and reads.
struct controls {
  /// The next call of each of these, named without `cu`, fails so.
  std::map<std::string, refsycl::backend::cuda::result> failures;
  /// Every call fails so, as after a kernel has crashed.
  refsycl::backend::cuda::result sticky_error{};
  /// The largest work-group of a kernel that states no bound.
  int threads_that_fit = 1024;
  int private_memory = 0; ///< What a work-item of each kernel needs.

  std::map<std::string, int> calls;
  std::vector<launch> launches; ///< Those that have had their turn.
  std::vector<std::string> hints;
  /// Calls that had to wait for a stream, though they are not for waiting.
  int hidden_waits = 0;
};

/// Keeps the runtime's threads out of the driver while it lives.
struct locked_controls {
  std::unique_lock<std::recursive_mutex> lock;
  controls* subject = nullptr;

  controls* operator->() const { return subject; }
  controls& operator*() const { return *subject; }
};

} // namespace stand_in

extern "C" void stand_in_lock(stand_in::locked_controls* result);
