// A buffer is given device memory for its host data.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  // fix: int* data = sycl::malloc_host<int>(1, q);
  int* data = sycl::malloc_device<int>(1, q);
  q.fill(data, 7, 1).wait();
  {
    sycl::buffer<int> values{data, 1}; // breach
    values.set_write_back(false);
    q.submit([&](sycl::handler& h) {
      h.single_task([element = sycl::accessor{values, h}] { ++element[0]; });
    });
  }
  sycl::free(data, q);
  return 0;
}
