// A vector is given capacity, and no elements, to receive a copy.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  sycl::queue q;
  int* on_device = sycl::malloc_device<int>(16, q);
  q.fill(on_device, 7, 16).wait();
  std::vector<int> values;
  // fix: values.resize(16);
  values.reserve(16);
  q.copy(on_device, values.data(), 16).wait(); // breach
  sycl::free(on_device, q);
  return 0;
}
