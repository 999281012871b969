// The source of a copy goes out of scope before the wait.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* on_device = sycl::malloc_device<int>(4, q);
  for (int i = 0; i < 4; ++i) {
    const int square = i * i;
    // fix: q.copy(&square, on_device + i, 1).wait();
    q.copy(&square, on_device + i, 1); // breach
  } // breach
  q.wait();
  sycl::free(on_device, q);
  return 0;
}
