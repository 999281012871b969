// A buffer is filled from device memory as if that were host memory.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> target{4};
  // fix: int* source = sycl::malloc_host<int>(4, q);
  int* source = sycl::malloc_device<int>(4, q);
  q.fill(source, 7, 4).wait();
  q.submit([&](sycl::handler& h) {
    h.copy(source, sycl::accessor{target, h, sycl::write_only}); // breach
  });
  q.wait();
  sycl::free(source, q);
  return 0;
}
