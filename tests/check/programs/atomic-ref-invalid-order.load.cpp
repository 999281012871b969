// A load is asked to release.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(1, q);
  *data = 0;
  q.single_task([=] {
    sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device> flag{*data};
    // fix: flag.load(sycl::memory_order::acquire);
    flag.load(sycl::memory_order::acq_rel); // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
