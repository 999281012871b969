// The host waits for the queue, and looks for the result where the buffer will write it back.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int lent[4] = {};
  sycl::buffer<int> values{lent, 4};
  q.submit([&](sycl::handler& h) { h.fill(sycl::accessor{values, h}, 7); });
  q.wait();
  // fix: const int result = sycl::host_accessor{values}[0];
  const int result = lent[0]; // breach
  return result == 7 ? 0 : 3;
}
