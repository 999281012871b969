// A memset is given the memory of a buffer, which is not USM.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{4};
  const sycl::host_accessor elements{values, sycl::write_only};
  int* shared = sycl::malloc_shared<int>(4, q);
  // fix: q.memset(shared, 0, 4 * sizeof(int)).wait();
  q.memset(&elements[0], 0, 4 * sizeof(int)).wait(); // breach
  sycl::free(shared, q);
  return 0;
}
