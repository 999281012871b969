// The host looks for a kernel's result through the pointer of a host accessor that is gone.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{1};
  [[maybe_unused]] const int* first = sycl::host_accessor{values}.get_pointer();
  q.submit([&](sycl::handler& h) { h.fill(sycl::accessor{values, h}, 7); }).wait();
  // fix: const int result = sycl::host_accessor{values}[0];
  const int result = *first; // breach
  return result == 7 ? 0 : 3;
}
