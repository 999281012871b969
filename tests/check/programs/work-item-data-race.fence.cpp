// The last work-group sums what the others wrote, behind fences that are too narrow.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.fill(data, 0, 64).wait();
  q.parallel_for(sycl::nd_range<1>{32, 8}, [=](sycl::nd_item<1> item) {
    // fix: constexpr auto scope = sycl::memory_scope::device;
    constexpr auto scope = sycl::memory_scope::work_group;
    data[item.get_global_id(0)] = 1;
    sycl::group_barrier(item.get_group());
    if (!item.get_group().leader()) return;
    sycl::atomic_fence(sycl::memory_order::release, scope);
    sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device> done{data[63]};
    if (done++ != 3) return;
    sycl::atomic_fence(sycl::memory_order::acquire, scope);
    for (int i = 0; i < 32; ++i) data[62] += data[i]; // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
