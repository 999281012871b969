#pragma once

// Small commands that many tests need, so that each program compiles their kernels once.

#include <sycl/sycl.hpp>

#include <utility>
#include <vector>

namespace support {

/// Submits a kernel that adds `amount` to each element of a buffer.
template <typename T, typename Allocator>
sycl::event add(sycl::queue& queue, sycl::buffer<T, 1, Allocator>& buffer, int amount) {
  return queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor elements(buffer, cgh, sycl::read_write);
    cgh.parallel_for(buffer.get_range(), [=](sycl::id<1> i) { elements[i] += amount; });
  });
}

/// Submits a host task that runs after the given events.
template <typename Task>
sycl::event run_on_host(sycl::queue& queue, Task task, const std::vector<sycl::event>& after = {}) {
  return queue.submit([&](sycl::handler& cgh) {
    cgh.depends_on(after);
    cgh.host_task(std::move(task));
  });
}

/// A buffer with a copy of `values`, and no host memory to write back to.
template <typename T = int>
sycl::buffer<T> buffer_of(const std::vector<T>& values) {
  return {values.begin(), values.end()};
}

} // namespace support
