// A copy is given the elements of a vector that is gone.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  sycl::queue q;
  int* on_device = sycl::malloc_device<int>(16, q);
  std::vector<int> values(16, 7);
  const int* source = values.data();
  // fix: // The vector keeps its elements.
  values = std::vector<int>{};
  q.copy(source, on_device, 16).wait(); // breach
  sycl::free(on_device, q);
  return 0;
}
