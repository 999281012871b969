// Two accessors overlap, which is a breach only once one of them writes.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int start[2] = {1, 2};
  sycl::buffer<int> values{start, 2};
  q.submit([&](sycl::handler& h) {
    sycl::accessor left{values, h}, right{values, h};
    h.single_task([=]() [[intel::kernel_args_restrict]] {
      const int sum = left[0] + right[0];
      // fix: left[1] = sum;
      left[0] = sum; // breach
    });
  });
  q.wait();
  return 0;
}
