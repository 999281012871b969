// A pointer to the end of an array may bound a loop, but not reach what the loop writes.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  int *begin = data, *end = data + 64;
  q.single_task([=]() [[intel::kernel_args_restrict]] {
    // fix: for (int* next = begin; next != end; ++next) *next = 7;
    begin[63] = 6, end[-1] += 1; // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
