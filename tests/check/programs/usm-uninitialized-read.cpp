// A kernel adds to device memory that was never set.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_device<int>(64, q);
  // fix: q.fill(data, 0, 64).wait();
  // Nothing gives it a value.
  q.single_task([=] {
    *data += 7; // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
