// A host task makes a host accessor, where it needs an accessor of its command group.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{64};
  q.submit([&](sycl::handler& h) {
    // fix: const auto task = [out = sycl::accessor{values, h, sycl::write_only_host_task}] {
    const auto task = [&values] {
      // fix: // The accessor belongs to the command group.
      const sycl::host_accessor out{values, sycl::write_only}; // breach
      out[0] = 7;
    };
    h.host_task(task);
  });
  q.wait();
  return sycl::host_accessor{values}[0] == 7 ? 0 : 3;
}
