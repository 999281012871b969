// A copy starts in the middle of a table, and takes the length of the whole.
#include <sycl/sycl.hpp>

int table[8];

int main() {
  sycl::queue q;
  int* on_device = sycl::malloc_device<int>(8, q);
  // fix: q.copy(table + 4, on_device, 4).wait();
  q.copy(table + 4, on_device, 8).wait(); // breach
  sycl::free(on_device, q);
  return 0;
}
