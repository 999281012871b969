// An allocation is freed twice.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  // fix: // Once is enough.
  sycl::free(data, q);
  sycl::free(data, q); // breach
  return 0;
}
