// Two copies pass data through a host array, with no dependency between them.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* from = sycl::malloc_device<int>(4, q);
  int* to = sycl::malloc_device<int>(4, q);
  q.fill(from, 7, 4).wait();
  int between[4] = {};
  sycl::event down = q.copy(from, between, 4); // breach
  // fix: q.copy(between, to, 4, down);
  q.copy(between, to, 4); // breach
  q.wait();
  sycl::free(from, q);
  sycl::free(to, q);
  return 0;
}
