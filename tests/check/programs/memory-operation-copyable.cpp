// A copy moves the bytes of an object that owns memory.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  sycl::queue q;
  // fix: using element = int;
  using element = std::vector<int>;
  const element value{7};
  element* data = sycl::malloc_device<element>(1, q);
  q.copy(&value, data, 1).wait(); // breach
  sycl::free(data, q);
  return 0;
}
