// A lock made of relaxed operations orders nothing.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.fill(data, 0, 64).wait();
  q.parallel_for(100, [=](sycl::id<1>) {
    // fix: constexpr auto order = sycl::memory_order::acq_rel;
    constexpr auto order = sycl::memory_order::relaxed;
    sycl::atomic_ref<int, order, sycl::memory_scope::device> lock{data[0]};
    while (lock.exchange(1) != 0) {
    }
    data[1] += 1; // breach
    lock.store(0);
  });
  q.wait();
  return data[1] == 100 ? 0 : 3;
}
