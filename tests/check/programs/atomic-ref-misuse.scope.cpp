// An atomic operation has the scope that is for fences alone.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(1, q);
  *data = 0;
  q.single_task([=] {
    sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device> flag{*data};
    // fix: flag.exchange(1, sycl::memory_order::relaxed, sycl::memory_scope::work_group);
    flag.exchange(1, sycl::memory_order::relaxed, sycl::memory_scope::work_item); // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
