// An ND-range kernel runs a work-item loop.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(4, q);
  q.parallel_for(sycl::nd_range<1>{4, 4}, [=](sycl::nd_item<1> item) {
    const auto store = [&](auto place) { data[place.get_local_id(0)] = 7; };
    // fix: store(item);
    item.get_group().parallel_for_work_item(store); // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
