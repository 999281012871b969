// Two queues in one context share a USM allocation.
#include <sycl/sycl.hpp>

#include <cstdio>

int main() {
  const sycl::device device;
  const sycl::context context{device};
  sycl::queue producer{context, device};
  sycl::queue consumer{context, device};
  std::printf("devices: %zu\n", context.get_devices().size());

  // The allocation belongs to the context, and not to either queue.
  int* const value = sycl::malloc_device<int>(1, device, context);
  int result = 0;
  const sycl::event written = producer.fill(value, 42, 1);
  consumer.copy(value, &result, 1, written).wait();
  std::printf("result: %d\n", result);
  sycl::free(value, context);

  if (sycl::queue{device}.get_context() != context)
    std::puts("a queue that is given no context uses the default one");
}
