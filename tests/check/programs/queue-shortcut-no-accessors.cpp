// A kernel that is submitted through a shortcut captures an accessor.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{64};
  const sycl::accessor out{values, sycl::write_only};
  const auto kernel = [=] { out[0] = 7; };
  // fix: q.submit([&](sycl::handler& h) { h.require(out), h.single_task(kernel); });
  q.single_task(kernel); // breach
  q.wait();
  return 0;
}
