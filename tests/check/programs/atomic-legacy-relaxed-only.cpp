// The deprecated atomic is asked for sequential consistency.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(1, q);
  *data = 0;
  q.single_task([=] {
    sycl::atomic<int> counter{sycl::global_ptr<int>{data}};
    // fix: counter.fetch_add(1);
    counter.fetch_add(1, sycl::memory_order::seq_cst); // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
