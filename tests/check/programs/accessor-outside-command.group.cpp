// A command group function writes the element that its kernel should have written.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{1};
  q.submit([&](sycl::handler& h) {
    const sycl::accessor out{values, h, sycl::write_only};
    // fix: h.single_task([=] { out[0] = 7; });
    out[0] = 7; // breach
  });
  q.wait();
  return 0;
}
