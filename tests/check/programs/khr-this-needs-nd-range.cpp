// A kernel over a plain range asks for its nd_item.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  const auto kernel = [=](auto) {
    data[sycl::khr::this_nd_item<1>().get_global_id(0)] = 7; // breach
  };
  // fix: q.parallel_for(sycl::nd_range<1>{64, 8}, kernel).wait();
  q.parallel_for(sycl::range<1>{64}, kernel).wait();
  sycl::free(data, q);
  return 0;
}
