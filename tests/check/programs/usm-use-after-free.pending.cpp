// Memory is freed with no wait for the kernel that uses it.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  const sycl::event written = q.single_task([=] {
    *data = 7; // breach
  });
  // fix: sycl::event::wait({written});
  q.single_task([] {}).wait();
  sycl::free(data, q); // breach
  return 0;
}
