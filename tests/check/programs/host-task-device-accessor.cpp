// A host task writes through a kernel's accessor.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{64};
  q.submit([&](sycl::handler& h) {
    // fix: sycl::accessor out{values, h, sycl::write_only_host_task};
    sycl::accessor out{values, h, sycl::write_only};
    h.host_task([=] {
      out[0] = 7; // breach
    });
  });
  q.wait();
  return 0;
}
