// A kernel writes through a host task's accessor.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{1};
  q.submit([&](sycl::handler& h) {
    // fix: const sycl::accessor out{values, h, sycl::write_only};
    const sycl::accessor out{values, h, sycl::write_only_host_task};
    h.single_task([=] {
      out[0] = 7; // breach
    });
  });
  q.wait();
  return 0;
}
