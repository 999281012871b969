// Two host tasks write to the same USM, with no dependency.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(1, q);
  const sycl::event first = q.submit([&](sycl::handler& h) {
    h.host_task([=] { *data = 1; }); // breach
  });
  q.submit([&](sycl::handler& h) {
    // fix: h.depends_on(first);
    // Nothing orders the two.
    h.host_task([=] { *data = 2; }); // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
