// A fill is given ordinary host memory.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  sycl::queue q;
  std::vector<int> ordinary(64);
  // fix: int* data = sycl::malloc_host<int>(ordinary.size(), q);
  int* data = ordinary.data();
  q.fill(data, 7, 64).wait(); // breach
  return data[63] == 7 ? 0 : 3;
}
