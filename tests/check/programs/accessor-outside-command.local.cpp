// A command group function writes to local memory, which does not exist yet.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  q.submit([&](sycl::handler& h) {
    const sycl::local_accessor<int> tile{1, h};
    // fix: h.parallel_for(sycl::nd_range<1>{1, 1}, [=](sycl::nd_item<1>) { tile[0] = 7; });
    tile[0] = 7; // breach
  });
  q.wait();
  return 0;
}
