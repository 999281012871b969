// A vector grows, and so moves, while a copy from it is pending.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  sycl::queue q;
  int* on_device = sycl::malloc_device<int>(16, q);
  std::vector<int> values(16, 7);
  q.copy(values.data(), on_device, 16);
  // fix: q.wait();
  // Nothing waits for the copy.
  values.resize(64); // breach
  q.wait();
  sycl::free(on_device, q);
  return 0;
}
