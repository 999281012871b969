// Each work-item gives a joint reduction a range of its own.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(32, q);
  int* in = data + 16;
  q.fill(in, 1, 16).wait();
  q.parallel_for(sycl::nd_range<1>{16, 16}, [=](sycl::nd_item<1> item) {
    const std::size_t i = item.get_local_id(0);
    // fix: int* const last = in + 16;
    int* const last = in + i;
    data[i] = sycl::joint_reduce(item.get_group(), in, last, 0, sycl::plus<>{}); // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
