#pragma once

// What the tests of USM share.

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <cstdint>
#include <limits>
#include <vector>

namespace usm_support {

using sycl::usm::alloc;

inline constexpr std::size_t most = std::numeric_limits<std::size_t>::max();

inline bool is_supported(alloc kind, const sycl::device& device = sycl::device()) {
  using enum sycl::aspect;
  return device.has(kind == alloc::device ? usm_device_allocations
                    : kind == alloc::host ? usm_host_allocations
                                          : usm_shared_allocations);
}

/// Those of the given kinds that the default device has. Skips the test if there is none.
inline std::vector<alloc> supported_kinds(std::vector<alloc> kinds = {alloc::device, alloc::host,
                                                                      alloc::shared}) {
  std::erase_if(kinds, [](alloc kind) { return !is_supported(kind); });
  if (kinds.empty()) SKIP("the device has none of these kinds of USM");
  return kinds;
}

inline bool is_aligned(const void* memory, std::size_t alignment) {
  return reinterpret_cast<std::uintptr_t>(memory) % alignment == 0;
}

inline sycl::event double_each(sycl::queue& queue, int* data, std::size_t count) {
  return queue.parallel_for(sycl::range(count), [=](sycl::id<1> i) { data[i] *= 2; });
}

/// Lets the host and a kernel take turns with two `int`s.
inline void check_turns(sycl::queue& queue, int* data) {
  REQUIRE(data != nullptr);
  data[0] = 1, data[1] = 2;
  double_each(queue, data, 2).wait();
  data[1] += data[0];
  double_each(queue, data, 2).wait();
  CHECK(std::vector(data, data + 2) == std::vector{4, 12});
}

} // namespace usm_support
