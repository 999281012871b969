// A fill repeats the bytes of an object that owns memory.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  sycl::queue q;
  // fix: using element = int;
  using element = std::vector<int>;
  element* data = sycl::malloc_device<element>(2, q);
  q.fill(data, element{7}, 2).wait(); // breach
  sycl::free(data, q);
  return 0;
}
