// The host reads a result without waiting for the kernel.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.fill(data, 0, 64).wait();
  q.single_task([=] {
    data[0] = 7; // breach
  });
  // fix: q.wait();
  // Nothing waits for the kernel.
  const int result = data[0]; // breach
  q.wait();
  sycl::free(data, q);
  return result == 7 ? 0 : 3;
}
