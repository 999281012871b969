// One element of local memory is left unwritten, and then read.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.submit([&](sycl::handler& h) {
    sycl::local_accessor<int> tile{64, h};
    h.parallel_for(sycl::nd_range<1>{64, 64}, [=](sycl::nd_item<1> item) {
      const std::size_t i = item.get_local_id(0);
      // fix: tile[i] = 1;
      if (i < 63) tile[i] = 1;
      sycl::group_barrier(item.get_group());
      data[i] = tile[63 - i]; // breach
    });
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
