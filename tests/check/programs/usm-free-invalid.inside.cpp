// A pointer is advanced, and then freed.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  // fix: *data = 7;
  *data++ = 7;
  sycl::free(data, q); // breach
  return 0;
}
