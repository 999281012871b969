// A work-item loop has no range, and its launch has no work-group size.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(4, q);
  q.submit([&](sycl::handler& h) {
    h.parallel_for_work_group(sycl::range{1}, [=](sycl::group<1> group) {
      const auto store = [&](sycl::h_item<1> item) { data[item.get_local_id(0)] = 7; };
      // fix: group.parallel_for_work_item(sycl::range{4}, store);
      group.parallel_for_work_item(store); // breach
    });
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
