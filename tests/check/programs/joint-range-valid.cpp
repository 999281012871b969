// The two ends of a joint algorithm's range are exchanged.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* first = sycl::malloc_shared<int>(64, q);
  int* last = first + 64;
  q.fill(first, 1, 64).wait();
  q.parallel_for(sycl::nd_range<1>{4, 4}, [=](sycl::nd_item<1> item) {
    // fix: sycl::joint_inclusive_scan(item.get_group(), first, last, first, sycl::plus<>{});
    sycl::joint_inclusive_scan(item.get_group(), last, first, first, sycl::plus<>{}); // breach
  });
  q.wait();
  sycl::free(first, q);
  return 0;
}
