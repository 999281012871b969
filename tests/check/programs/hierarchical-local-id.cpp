// An iteration of a work-item loop asks the group for its local id.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(4, q);
  q.submit([&](sycl::handler& h) {
    h.parallel_for_work_group(sycl::range{1}, sycl::range{4}, [=](sycl::group<1> group) {
      group.parallel_for_work_item([&]([[maybe_unused]] sycl::h_item<1> item) {
        // fix: data[item.get_local_id(0)] = 7;
        data[group.get_local_id(0)] = 7; // breach
      });
    });
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
