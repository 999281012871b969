// A kernel writes through a default-constructed accessor.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{64};
  q.submit([&](sycl::handler& h) {
    // fix: const sycl::accessor<int> out{values, h};
    const sycl::accessor<int> out;
    h.single_task([=] {
      out[0] = 7; // breach
    });
  });
  q.wait();
  return 0;
}
