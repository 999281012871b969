// An index runs past the end of a row of local memory, and so into the next.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  q.submit([&](sycl::handler& h) {
    const sycl::local_accessor<int, 2> tile{sycl::range{4, 2}, h};
    h.parallel_for(sycl::nd_range<1>{1, 1}, [=](sycl::nd_item<1>) {
      // fix: tile[sycl::id{2, 0}] = 7;
      tile[sycl::id{0, 2}] = 7; // breach
    });
  });
  q.wait();
  return 0;
}
