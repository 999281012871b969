// A kernel reads the half of a buffer that was never written.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{64};
  q.fill(sycl::accessor{values, sycl::range{32}, sycl::write_only}, 1);
  q.submit([&](sycl::handler& h) {
    sycl::accessor both{values, h};
    h.single_task([=] {
      // fix: both[0] = both[31];
      both[0] = both[32]; // breach
    });
  });
  q.wait();
  return 0;
}
