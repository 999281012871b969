// A host task makes a host accessor, where it needs an accessor of its command group.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{64};
  q.submit([&](sycl::handler& h) {
    // fix: h.host_task([out = sycl::accessor{values, h, sycl::write_only_host_task}] { out[0] = 7;
    // });
    h.host_task([&] { sycl::host_accessor{values, sycl::write_only}[0] = 7; }); // breach
  });
  q.wait();
  return 0;
}
