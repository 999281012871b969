// Two kernels share USM on an out-of-order queue, with no dependency.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  const sycl::event filled = q.parallel_for(64, [=](sycl::id<1> i) {
    data[i] = 3; // breach
  });
  // fix: q.parallel_for(64, filled, [=](sycl::id<1> i) {
  q.parallel_for(64, [=](sycl::id<1> i) {
    data[i] = 4; // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
