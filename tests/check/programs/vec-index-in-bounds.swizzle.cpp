// A kernel indexes the upper half of a vec as if it were the whole.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* out = sycl::malloc_shared<int>(1, q);
  q.single_task([=] {
    const sycl::int4 box{1, 2, 3, 4};
    // fix: *out = box.hi()[0];
    *out = box.hi()[2]; // breach
  });
  q.wait();
  sycl::free(out, q);
  return 0;
}
