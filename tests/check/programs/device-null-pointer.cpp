// A kernel is submitted before its memory is allocated.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  // fix: int* data = sycl::malloc_device<int>(8, q);
  int* data = nullptr;
  q.parallel_for(8, [=](sycl::id<1> i) {
    data[i] = 1; // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
