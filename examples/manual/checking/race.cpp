#include <iostream>
#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  int* values = sycl::malloc_shared<int>(64, queue);
  queue.fill(values, 0, 64).wait();

  queue.parallel_for(64, [=](sycl::id<1> i) { values[i] += 1; });
  queue.parallel_for(64, [=](sycl::id<1> i) { values[i] *= 2; });
  queue.wait();

  std::cout << values[0] << '\n';
  sycl::free(values, queue);
}
