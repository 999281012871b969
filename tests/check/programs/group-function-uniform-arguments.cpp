// Work-items name different sources for one broadcast.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.parallel_for(sycl::nd_range<1>{64, 64}, [=](sycl::nd_item<1> item) {
    const std::size_t i = item.get_local_id(0);
    // fix: const std::size_t source = 1;
    const std::size_t source = i % 2;
    data[i] = sycl::group_broadcast(item.get_group(), 7, source); // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
