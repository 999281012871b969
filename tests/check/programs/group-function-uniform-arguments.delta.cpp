// The members of a sub-group shift by different distances.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(16, q);
  q.parallel_for(sycl::nd_range<1>{16, 16}, [=](sycl::nd_item<1> item) {
    const std::size_t i = item.get_local_id(0);
    // fix: const unsigned delta = 1;
    const unsigned delta = i % 2;
    data[i] = sycl::shift_group_left(item.get_sub_group(), 7, delta); // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
