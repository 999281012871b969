// Two work-groups count with an atomic operation whose scope is one work-group.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.fill(data, 0, 64).wait();
  q.parallel_for(sycl::nd_range<1>{64, 32}, [=](sycl::nd_item<1>) {
    // fix: constexpr auto scope = sycl::memory_scope::device;
    constexpr auto scope = sycl::memory_scope::work_group;
    sycl::atomic_ref<int, sycl::memory_order::relaxed, scope> count{*data};
    count += 1; // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
