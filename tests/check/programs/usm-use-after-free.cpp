// A kernel is submitted after its memory was freed.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  // fix: // It is freed below.
  sycl::free(data, q);
  q.single_task([=] {
    *data = 7; // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
