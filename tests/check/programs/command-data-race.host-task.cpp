// A host task reads what a kernel writes, with no dependency.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.fill(data, 0, 64).wait();
  const sycl::event written = q.single_task([=] {
    data[0] = 7; // breach
  });
  q.submit([&](sycl::handler& h) {
    // fix: h.depends_on(written);
    // Nothing orders the two.
    h.host_task([=] {
      data[1] = data[0]; // breach
    });
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
