// The source of a broadcast has its row and its column exchanged, and so lies outside the group.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(8, q);
  q.parallel_for(sycl::nd_range<2>{{4, 2}, {4, 2}}, [=](sycl::nd_item<2> item) {
    // fix: const sycl::id source{2, 0};
    const sycl::id source{0, 2};
    data[item.get_local_linear_id()] = sycl::group_broadcast(item.get_group(), 7, source); // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
