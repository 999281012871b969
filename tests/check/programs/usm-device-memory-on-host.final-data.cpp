// A buffer's destructor is to write its contents to device memory.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  // fix: int* result = sycl::malloc_host<int>(4, q);
  int* result = sycl::malloc_device<int>(4, q);
  {
    sycl::buffer<int> values{4};
    values.set_final_data(result);
    q.submit([&](sycl::handler& h) { h.fill(sycl::accessor{values, h}, 1); });
  } // breach
  sycl::free(result, q);
  return 0;
}
