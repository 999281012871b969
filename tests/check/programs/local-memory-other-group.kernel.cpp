// A kernel follows a pointer into the local memory of the kernel before it.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int** kept = sycl::malloc_shared<int*>(1, q);
  int* result = sycl::malloc_shared<int>(1, q);
  const sycl::event first = q.submit([&](sycl::handler& h) {
    const sycl::local_accessor<int> scratch{1, h};
    h.parallel_for(sycl::nd_range<1>{1, 1}, [=](sycl::nd_item<1>) {
      // fix: *kept = result;
      *kept = &scratch[0];
      **kept = 7;
    });
  });
  q.single_task(first, [=] {
    *result = **kept + 1; // breach
  });
  q.wait();
  sycl::free(kept, q);
  sycl::free(result, q);
  return 0;
}
