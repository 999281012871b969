#include <sycl/sycl.hpp>

#include <iostream>

int main() {
  constexpr int count = 1024;
  sycl::queue queue{sycl::property::queue::in_order{}};
  int* order = sycl::malloc_shared<int>(count, queue);
  float* values = sycl::malloc_shared<float>(count, queue);
  for (int i = 0; i < count; ++i) order[i] = count - 1 - i;

  queue.parallel_for(count, [=](int i) { values[order[i]] = 0.5F * float(i); });
  queue.single_task([=] { values[0] += values[1]; });
  queue.wait();

  std::cout << values[0] << " on "
            << queue.get_device().get_info<sycl::info::device::name>() << '\n';
  sycl::free(order, queue);
  sycl::free(values, queue);
}
