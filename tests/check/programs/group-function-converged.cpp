// Only half of a work-group reaches a barrier.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.parallel_for(sycl::nd_range<1>{64, 64}, [=](sycl::nd_item<1> item) {
    // fix: const bool arrives = true;
    const bool arrives = item.get_local_id(0) < 32;
    if (arrives) sycl::group_barrier(item.get_group()); // breach
    data[item.get_local_id(0)] = 7;
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
