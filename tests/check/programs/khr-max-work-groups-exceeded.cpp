// A launch has a work-group for each row, however many rows there are.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  const std::size_t rows = 100;
  // fix: const sycl::nd_range<1> shape{rows, 4};
  const sycl::nd_range<1> shape{rows, 1};
  q.parallel_for(shape, [](sycl::nd_item<1>) {}); // breach
  q.wait();
  return 0;
}
