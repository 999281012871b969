// A kernel indexes an empty local accessor.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  q.submit([&](sycl::handler& h) {
    // fix: sycl::local_accessor<char> tile{1, h};
    sycl::local_accessor<char> tile{0, h};
    h.parallel_for(sycl::nd_range<1>{1, 1}, [=](sycl::nd_item<1>) {
      tile[0] = 7; // breach
    });
  });
  q.wait();
  return 0;
}
