// A barrier is to order two work-groups.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.fill(data, 0, 64).wait();
  q.parallel_for(sycl::nd_range<1>{64, 32}, [=](sycl::nd_item<1> item) {
    const std::size_t i = item.get_global_id(0);
    data[i] = 1; // breach
    sycl::group_barrier(item.get_group());
    // fix: if (data[i ^ 1] == 2) data[i] = 3;
    if (data[i ^ 32] == 2) data[i] = 3; // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
