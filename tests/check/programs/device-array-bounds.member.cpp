// A kernel pushes one value too many, over the next member of its stack.
#include <sycl/sycl.hpp>

struct stack {
  int values[4];
  int count = 0;
};

int main() {
  sycl::queue q;
  int* out = sycl::malloc_shared<int>(1, q);
  // fix: const int pushes = 4;
  const int pushes = 5;
  q.single_task([=] {
    stack pending;
    int* top = pending.values;
    for (; pending.count < pushes; ++pending.count) *top++ = 7; // breach
    *out = pending.values[0];
  });
  q.wait();
  sycl::free(out, q);
  return 0;
}
