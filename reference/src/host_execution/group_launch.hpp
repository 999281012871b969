#pragma once

#include <sycl/detail/abi/host_work.hpp>

#include <span>

namespace refsycl::host_execution {

/// A launch of an ND-range kernel.
struct group_launch {
  void (*entry)(const void* body, sycl::detail::host_work& work);
  std::span<const std::byte> body;
  sycl::detail::extent groups;
  std::uint32_t group_size, sub_group_size;
  std::size_t local_memory;

  sycl::detail::extent group_at(std::size_t linear_id) const {
    return {linear_id % groups[0], linear_id / groups[0] % groups[1],
            linear_id / groups[0] / groups[1]};
  }
};

} // namespace refsycl::host_execution
