// An in-order queue runs a fill, a kernel and a copy, one after the other.
#include <sycl/sycl.hpp>

#include <array>
#include <cstdio>

int main() {
  sycl::queue queue{sycl::property::queue::in_order{}};
  std::array<int, 4> result{};
  int* const data = sycl::malloc_device<int>(result.size(), queue);

  // Each call returns at once. The queue keeps them in order.
  queue.fill(data, 10, result.size());
  queue.parallel_for(sycl::range{result.size()}, [=](std::size_t i) {
    data[i] += static_cast<int>(i); // On the device.
  });
  queue.copy(data, result.data(), result.size());
  queue.wait();

  for (const int value : result) std::printf("%d\n", value);
  sycl::free(data, queue);
}
