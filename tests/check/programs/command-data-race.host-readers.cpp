// Two copies read the host variable that a third writes, and only one of them depends on it.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* on_device = sycl::malloc_device<int>(3, q);
  q.fill(on_device, 7, 3).wait();
  int value = 0;
  sycl::event down = q.copy(on_device, &value, 1); // breach
  q.copy(&value, on_device + 1, 1, down);
  // fix: q.copy(&value, on_device + 2, 1, down);
  q.copy(&value, on_device + 2, 1); // breach
  q.wait();
  sycl::free(on_device, q);
  return 0;
}
