#include <iostream>
#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  std::cout << "Running on "
            << queue.get_device().get_info<sycl::info::device::name>() << '\n';

  int* squares = sycl::malloc_shared<int>(8, queue);
  queue.parallel_for(8, [=](int i) { squares[i] = i * i; }).wait();

  for (int i = 0; i < 8; ++i) std::cout << squares[i] << ' ';
  std::cout << '\n';
  sycl::free(squares, queue);
}
