// A hint is given the memory of a buffer, which is not USM.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{4};
  const sycl::host_accessor elements{values, sycl::write_only};
  int* shared = sycl::malloc_shared<int>(4, q);
  // fix: q.mem_advise(shared, 4 * sizeof(int), 0).wait();
  q.mem_advise(&elements[0], 4 * sizeof(int), 0).wait(); // breach
  sycl::free(shared, q);
  return 0;
}
