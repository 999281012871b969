// A buffer is given a size in bytes where it takes a number of elements.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* memory = sycl::malloc_host<int>(16, q);
  q.fill(memory, 7, 16).wait();
  {
    // fix: const sycl::buffer<int> values{memory, 16};
    const sycl::buffer<int> values{memory, 16 * sizeof(int)}; // breach
  }
  sycl::free(memory, q);
  return 0;
}
