// A work-group follows a pointer into the local memory of the work-group before it.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(2, q);
  int** kept = sycl::malloc_shared<int*>(1, q);
  *kept = nullptr;
  q.submit([&](sycl::handler& cgh) {
    const sycl::local_accessor<int> scratch{1, cgh};
    cgh.parallel_for(sycl::nd_range<1>{2, 1}, [=](sycl::nd_item<1> item) {
      const sycl::atomic_ref<int*, sycl::memory_order::acq_rel, sycl::memory_scope::device> last{
          *kept};
      scratch[0] = 7;
      const int* const earlier = last.exchange(&scratch[0]);
      // fix: if (earlier != nullptr) data[item.get_group(0)] = scratch[0];
      if (earlier != nullptr) data[item.get_group(0)] = *earlier; // breach
    });
  });
  q.wait();
  sycl::free(data, q);
  sycl::free(kept, q);
  return 0;
}
