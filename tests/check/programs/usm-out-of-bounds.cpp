// A kernel writes one element past a USM allocation.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  // fix: q.parallel_for(64, [=](sycl::id<1> i) {
  q.parallel_for(65, [=](sycl::id<1> i) {
    data[i] = 7; // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
