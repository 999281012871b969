// Two arguments of a restrict kernel point to the same memory.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.fill(data, 1, 64).wait();
  int* out = data;
  // fix: const int* in = data + 32;
  const int* in = data;
  q.parallel_for(32, [=](sycl::id<1> i) [[intel::kernel_args_restrict]] {
    out[i] = 6;
    out[i] += in[i]; // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
