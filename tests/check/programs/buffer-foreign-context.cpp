// A buffer that is bound to one context is used on a queue of another.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  // fix: const sycl::context owner = q.get_context();
  const sycl::context owner{q.get_device()};
  sycl::buffer<int> data{1, sycl::property::buffer::context_bound{owner}};
  q.submit([&](sycl::handler& cgh) {
    const sycl::accessor out{data, cgh, sycl::write_only}; // breach
    cgh.single_task([=] { out[0] = 7; });
  });
  return sycl::host_accessor{data}[0] == 7 ? 0 : 1;
}
