// A fill counts in bytes where it should count in elements.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  // fix: q.fill(data, 7, 64).wait();
  q.fill(data, 7, 64 * sizeof(int)).wait(); // breach
  sycl::free(data, q);
  return 0;
}
