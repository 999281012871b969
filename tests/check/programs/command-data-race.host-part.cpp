// A copy reads the half of a host array that a first copy wrote and a second one left alone.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* on_device = sycl::malloc_device<int>(3, q);
  q.fill(on_device, 7, 3).wait();
  int halves[2] = {};
  sycl::event whole = q.copy(on_device, halves, 2); // breach
  q.copy(on_device, halves, 1, whole);
  // fix: q.copy(halves + 1, on_device + 2, 1, whole);
  q.copy(halves + 1, on_device + 2, 1); // breach
  q.wait();
  sycl::free(on_device, q);
  return 0;
}
