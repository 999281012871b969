// A kernel casts away the const of a read-only accessor.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{64};
  q.submit([&](sycl::handler& h) {
    // fix: sycl::accessor in{values, h, sycl::read_write};
    sycl::accessor in{values, h, sycl::read_only};
    h.single_task([=] {
      const_cast<int&>(in[0]) = 7; // breach
    });
  });
  q.wait();
  return 0;
}
