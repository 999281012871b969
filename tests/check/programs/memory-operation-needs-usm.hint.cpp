// A prefetch is given ordinary host memory.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  sycl::queue q;
  std::vector<int> ordinary(64);
  int* shared = sycl::malloc_shared<int>(ordinary.size(), q);
  // fix: q.prefetch(shared, 64 * sizeof(int)).wait();
  q.prefetch(ordinary.data(), 64 * sizeof(int)).wait(); // breach
  sycl::free(shared, q);
  return 0;
}
