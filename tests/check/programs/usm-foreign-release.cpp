// Shared USM is released as if it came from new.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(16, q);
  // fix: sycl::free(data, q);
  delete[] data; // breach
  return 0;
}
