// The host reads device memory directly.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_device<int>(64, q);
  q.fill(data, 7, 64).wait();
  int result = 0;
  // fix: q.copy(data, &result, 1).wait();
  result = *data; // breach
  sycl::free(data, q);
  return result == 7 ? 0 : 3;
}
