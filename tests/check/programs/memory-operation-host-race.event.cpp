// The host waits for one of two copies, and compares the results of both.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  sycl::queue q;
  int* on_device = sycl::malloc_device<int>(16, q);
  q.fill(on_device, 2, 16).wait();
  std::vector<int> first(16), second(16);
  q.copy(on_device, first.data(), 16);
  sycl::event last = q.copy(on_device, second.data(), 16);
  // fix: q.wait();
  last.wait();
  const bool agree = first == second; // breach
  q.wait();
  sycl::free(on_device, q);
  return agree ? 0 : 3;
}
