// The host adds up a vector without waiting for the copy that fills it.
#include <sycl/sycl.hpp>

#include <numeric>
#include <vector>

int main() {
  sycl::queue q{sycl::property::queue::in_order{}};
  int* on_device = sycl::malloc_device<int>(16, q);
  std::vector<int> values(16);
  q.fill(on_device, 2, 16);
  q.copy(on_device, values.data(), 16);
  // fix: q.wait();
  // An in-order queue orders its commands, and not the host.
  const int sum = std::accumulate(values.begin(), values.end(), 0); // breach
  q.wait();
  sycl::free(on_device, q);
  return sum == 32 ? 0 : 3;
}
