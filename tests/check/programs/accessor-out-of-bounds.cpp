// A kernel has one work-item more than its accessor has elements.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{64};
  q.submit([&](sycl::handler& h) {
    sycl::accessor out{values, h, sycl::write_only};
    // fix: h.parallel_for(64, [=](sycl::id<1> i) {
    h.parallel_for(65, [=](sycl::id<1> i) {
      out[i] = 7; // breach
    });
  });
  q.wait();
  return 0;
}
