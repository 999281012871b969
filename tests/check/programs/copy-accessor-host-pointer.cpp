// A buffer is copied to device memory as if that were host memory.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int values[4] = {1, 2, 3, 4};
  sycl::buffer<int> source{values, 4};
  // fix: int* target = sycl::malloc_host<int>(4, q);
  int* target = sycl::malloc_device<int>(4, q);
  q.submit([&](sycl::handler& h) {
    h.copy(sycl::accessor{source, h, sycl::read_only}, target); // breach
  });
  q.wait();
  sycl::free(target, q);
  return 0;
}
