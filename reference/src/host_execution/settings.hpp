#pragma once

#include <cstddef>
#include <cstdint>

namespace refsycl::host_execution {

inline constexpr std::size_t largest_work_group = 1024;
inline constexpr std::size_t local_memory_size = std::size_t{256} << 10;
// @clause{host-sub-groups}
inline constexpr std::uint32_t default_sub_group_size = 16;

/// What the environment asks of the host device.
struct settings {
  /// `REFSYCL_HOST_THREADS`, or the number of processors that this process may use.
  std::size_t threads;
  /// `REFSYCL_HOST_STACK_KIB`, in bytes: the stack of a work-item that waits at a barrier.
  std::size_t stack_size;
};

/// Reads the environment at the first call. Throws `errc::runtime` for a value that makes no sense.
const settings& current_settings();

} // namespace refsycl::host_execution
