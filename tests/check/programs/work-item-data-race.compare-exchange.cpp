// Two work-groups elect a winner with a compare-exchange whose scope is one work-group.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* winner = sycl::malloc_shared<int>(1, q);
  *winner = -1;
  q.parallel_for(sycl::nd_range<1>{2, 1}, [=](sycl::nd_item<1> item) {
    // fix: constexpr auto scope = sycl::memory_scope::device;
    constexpr auto scope = sycl::memory_scope::work_group;
    const sycl::atomic_ref<int, sycl::memory_order::relaxed, scope> first{*winner};
    int nobody = -1;
    first.compare_exchange_strong(nobody, static_cast<int>(item.get_group(0))); // breach
  });
  q.wait();
  sycl::free(winner, q);
  return 0;
}
