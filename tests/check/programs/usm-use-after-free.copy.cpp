// A memset is submitted after its memory was freed.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* old = sycl::malloc_device<int>(4, q);
  int* current = sycl::malloc_device<int>(4, q);
  sycl::free(old, q);
  // fix: q.memset(current, 0, 4 * sizeof(int)).wait();
  q.memset(old, 0, 4 * sizeof(int)).wait(); // breach
  sycl::free(current, q);
  return 0;
}
