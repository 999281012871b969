// A hierarchical kernel calls a barrier.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.submit([&](sycl::handler& h) {
    h.parallel_for_work_group(sycl::range{1}, sycl::range{4}, [=](sycl::group<1> group) {
      group.parallel_for_work_item([&](sycl::h_item<1> item) { data[item.get_local_id(0)] = 7; });
      // fix: // The end of parallel_for_work_item is a barrier already.
      sycl::group_barrier(group); // breach
      data[4] = data[0] + data[3];
    });
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
