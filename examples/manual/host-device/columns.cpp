#include <sycl/sycl.hpp>

#include <iostream>

int main() {
  constexpr std::size_t rows = 100, columns = 64;
  sycl::queue queue;
  float* table = sycl::malloc_shared<float>(rows * columns, queue);
  float* sums = sycl::malloc_shared<float>(columns, queue);
  queue.fill(table, 0.5F, rows * columns).wait();

  queue.parallel_for(columns, [=](sycl::id<1> column) {
    float sum = 0;
    for (std::size_t row = 0; row < rows; ++row)
      sum += table[row * columns + column];
    sums[column] = sum;
  });
  queue.wait();

  const auto threads =
      queue.get_device().get_info<sycl::info::device::max_compute_units>();
  std::cout << "sum " << sums[0] << ", on " << threads << " threads\n";
  sycl::free(table, queue);
  sycl::free(sums, queue);
}
