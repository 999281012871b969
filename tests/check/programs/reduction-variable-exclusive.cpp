// A kernel reads the variable that it is reducing into.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.fill(data, 0, 64).wait();
  q.parallel_for(sycl::range{32}, sycl::reduction(data, sycl::plus<>{}),
                 [=](sycl::id<1> i, auto& sum) {
                   // fix: sum += data[i + 1];
                   sum += data[i]; // breach
                 });
  q.wait();
  sycl::free(data, q);
  return 0;
}
