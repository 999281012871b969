// A kernel reads the second of the variables that it is reducing into.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(3, q);
  q.fill(data, 1, 3).wait();
  q.parallel_for(sycl::range{4}, sycl::reduction(sycl::span<int, 2>{data, 2}, sycl::plus<>{}),
                 [=](sycl::id<1>, auto& sums) {
                   // fix: sums[0] += data[2];
                   sums[0] += data[1]; // breach
                 });
  q.wait();
  sycl::free(data, q);
  return 0;
}
