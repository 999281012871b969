// A size in bytes is used to index the last element.
#include <sycl/sycl.hpp>

int main() {
  constexpr std::size_t bytes = 16384, count = bytes / sizeof(int);
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(count, q);
  // fix: data[count - 1] = 7;
  data[bytes - 1] = 7; // breach
  sycl::free(data, q);
  return 0;
}
