// Work-items write overlapping pairs of bytes.
#include <sycl/sycl.hpp>

#include <cstring>

int main() {
  sycl::queue q;
  char* data = sycl::malloc_shared<char>(128, q);
  q.parallel_for(64, [=](std::size_t i) {
    // fix: std::memset(data + 2 * i, 1, 2);
    std::memset(data + i, 1, 2); // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
