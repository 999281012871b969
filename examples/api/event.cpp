// Events order the commands of an out-of-order queue, and time them.
#include <sycl/sycl.hpp>

#include <cstdio>

int main() {
  const sycl::device device;
  if (!device.has(sycl::aspect::queue_profiling)) return 77;
  sycl::queue queue{device, sycl::property::queue::enable_profiling{}};
  int* const value = sycl::malloc_device<int>(1, queue);

  int result = 0;
  const sycl::event filled = queue.fill(value, 21, 1);
  const sycl::event doubled = queue.single_task(filled, [=] { *value *= 2; });
  queue.copy(value, &result, 1, doubled).wait();
  std::printf("result: %d\n", result);

  namespace info = sycl::info;
  if (doubled.get_info<info::event::command_execution_status>() ==
      info::event_command_status::complete)
    std::puts("the kernel is complete");

  namespace times = info::event_profiling; // In nanoseconds.
  const auto start = doubled.get_profiling_info<times::command_start>();
  const auto end = doubled.get_profiling_info<times::command_end>();
  if (start <= end) std::puts("it ran for end - start nanoseconds");
  sycl::free(value, queue);
}
