// An atomic_ref refers to a work-item's own variable.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.fill(data, 0, 64).wait();
  q.single_task([=] {
    // fix: int& counter = *data;
    int counter = *data;
    using atomic = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>;
    ++atomic{counter}; // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
