// Host USM is to grow by realloc.
#include <sycl/sycl.hpp>

#include <cstdlib>

int main() {
  sycl::queue q;
  // fix: void* data = std::malloc(16);
  void* data = sycl::malloc_host(16, q);
  void* volatile larger = std::realloc(data, 64); // breach
  const bool has_grown = larger != nullptr;
  std::free(larger);
  return has_grown ? 0 : 3;
}
