// A copy overwrites the host variable that an earlier one reads, with no dependency.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* on_device = sycl::malloc_device<int>(2, q);
  q.fill(on_device, 7, 2).wait();
  int value = 1;
  sycl::event up = q.copy(&value, on_device, 1); // breach
  // fix: q.copy(on_device + 1, &value, 1, up);
  q.copy(on_device + 1, &value, 1); // breach
  q.wait();
  sycl::free(on_device, q);
  return 0;
}
