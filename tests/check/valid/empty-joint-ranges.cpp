// A joint algorithm's range may end where it begins.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(4, q);
  q.parallel_for(sycl::nd_range<1>{4, 4}, [=](sycl::nd_item<1> item) {
    sycl::joint_inclusive_scan(item.get_group(), data, data, data, sycl::plus<>{});
    data[item.get_local_id(0)] =
        sycl::joint_reduce(item.get_group(), data, data, 7, sycl::plus<>{});
  });
  q.wait();
  const int result = data[0];
  sycl::free(data, q);
  return result == 7 ? 0 : 3;
}
