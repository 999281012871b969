// The source of a copy was allocated with a number of elements where malloc takes bytes.
#include <sycl/sycl.hpp>

#include <cstdlib>

int main() {
  sycl::queue q;
  int* on_device = sycl::malloc_device<int>(16, q);
  // fix: void* source = std::calloc(16, sizeof(int));
  void* source = std::calloc(16, 1);
  q.memcpy(on_device, source, 16 * sizeof(int)).wait(); // breach
  std::free(source);
  sycl::free(on_device, q);
  return 0;
}
