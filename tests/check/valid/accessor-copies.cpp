// The pointer in a copy with an accessor may be to void, and into any host memory.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> first{1}, second{1};
  const sycl::host_accessor source{first};
  source[0] = 7;
  const void* const from = source.get_pointer();
  int result = 0;
  void* const to = &result;
  q.submit([&](sycl::handler& h) { h.copy(from, sycl::accessor{second, h, sycl::write_only}); });
  q.submit([&](sycl::handler& h) { h.copy(sycl::accessor{second, h, sycl::read_only}, to); });
  q.wait();
  return result == 7 ? 0 : 3;
}
