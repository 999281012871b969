// A fill counts in bytes where it should count in elements.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(4096, q);
  // fix: q.fill(data, 7, 4096).wait();
  q.fill(data, 7, 4096 * sizeof(int)).wait(); // breach
  sycl::free(data, q);
  return 0;
}
