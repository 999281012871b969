// One statement writes through each of two arguments, which point to the same memory.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(2, q);
  // fix: int *left = data, *right = data + 1;
  int *left = data, *right = data;
  q.single_task([=]() [[intel::kernel_args_restrict]] {
    for (volatile int* each : {left, right}) {
      *each = 6; // breach
      *each = *each + 1;
    }
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
