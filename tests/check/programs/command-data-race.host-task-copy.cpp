// A host task reads the variable that a copy writes, with no dependency.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* on_device = sycl::malloc_device<int>(1, q);
  q.fill(on_device, 7, 1).wait();
  int result = 0, seen = 0;
  sycl::event copy = q.copy(on_device, &result, 1);
  sycl::event task = q.submit([&](sycl::handler& h) {
    // fix: h.depends_on(copy);
    // The task may run first.
    h.host_task([&] { seen = result; }); // breach
  });
  task.wait();
  q.wait();
  sycl::free(on_device, q);
  return seen == 7 ? 0 : 3;
}
