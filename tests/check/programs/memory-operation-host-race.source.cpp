// The host refills an array while a copy may still be reading it.
#include <sycl/sycl.hpp>

#include <cstring>

int main() {
  sycl::queue q;
  sycl::buffer<int> target{4};
  int staging[4] = {1, 2, 3, 4};
  q.submit([&](sycl::handler& h) { h.copy(staging, sycl::accessor{target, h, sycl::write_only}); });
  // fix: q.wait();
  // Nothing waits for the copy.
  std::memset(staging, 0, sizeof staging); // breach
  q.wait();
  return 0;
}
