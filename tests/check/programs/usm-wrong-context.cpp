// A kernel uses an allocation of another context.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  // fix: const sycl::context owner = q.get_context();
  const sycl::context owner{q.get_device()};
  int* data = sycl::malloc_device<int>(64, q.get_device(), owner);
  q.single_task([=] {
    *data = 7; // breach
  });
  q.wait();
  sycl::free(data, owner);
  return 0;
}
