// A sub-group's barrier is to order work-items of different sub-groups.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.submit([&](sycl::handler& h) {
    sycl::local_accessor<int> tile{64, h};
    h.parallel_for(sycl::nd_range<1>{64, 64},
                   [=](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(8)]] {
                     const std::size_t i = item.get_local_id(0);
                     tile[i] = 0;
                     sycl::group_barrier(item.get_group());
                     tile[i] = 1; // breach
                     // fix: sycl::group_barrier(item.get_group());
                     sycl::group_barrier(item.get_sub_group());
                     data[i] = tile[63 - i]; // breach
                   });
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
