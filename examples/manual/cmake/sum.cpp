#include <iostream>
#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  int* sum = sycl::malloc_shared<int>(1, queue);
  *sum = 0;
  queue.parallel_for(sycl::range{101}, sycl::reduction(sum, sycl::plus<>{}),
                     [](int i, auto& partial) { partial += i; });
  queue.wait();
  std::cout << "the numbers up to 100 add up to " << *sum << '\n';
  sycl::free(sum, queue);
}
