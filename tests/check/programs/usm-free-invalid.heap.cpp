// Memory from malloc is given to sycl::free.
#include <sycl/sycl.hpp>

#include <cstdlib>

int main() {
  sycl::queue q;
  void* data = std::malloc(16);
  // fix: std::free(data);
  sycl::free(data, q); // breach
  return 0;
}
