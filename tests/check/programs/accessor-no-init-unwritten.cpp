// A kernel adds to an element whose value no_init gave up.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int start = 1;
  sycl::buffer<int> values{&start, 1};
  q.submit([&](sycl::handler& h) {
    // fix: sycl::accessor sum{values, h, sycl::read_write};
    sycl::accessor sum{values, h, sycl::read_write, sycl::no_init};
    h.single_task([=] {
      sum[0] += 7; // breach
    });
  });
  q.wait();
  return 0;
}
