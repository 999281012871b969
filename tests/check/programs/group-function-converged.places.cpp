// The halves of a work-group wait at two different barriers.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.parallel_for(sycl::nd_range<1>{64, 64}, [=](sycl::nd_item<1> item) {
    // fix: if (item.get_group_linear_id() == 0) {
    if (item.get_local_id(0) < 32) {
      sycl::group_barrier(item.get_group()); // breach
      data[item.get_local_id(0)] = 1;
    } else {
      sycl::group_barrier(item.get_group()); // breach
      data[item.get_local_id(0)] = 2;
    }
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
