// A kernel reads through the end iterator of a local accessor.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* last = sycl::malloc_shared<int>(1, q);
  q.submit([&](sycl::handler& h) {
    const sycl::local_accessor<int> tile{4, h};
    h.parallel_for(sycl::nd_range<1>{1, 1}, [=](sycl::nd_item<1>) {
      tile[3] = 7;
      // fix: *last = *(tile.end() - 1);
      *last = *tile.end(); // breach
    });
  });
  q.wait();
  sycl::free(last, q);
  return 0;
}
