// A generic pointer to global memory is converted to a local one.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.single_task([=] {
    const sycl::generic_ptr<int, sycl::access::decorated::no> anywhere{data};
    // fix: *static_cast<sycl::raw_global_ptr<int>>(anywhere) = 7;
    *static_cast<sycl::raw_local_ptr<int>>(anywhere) = 7; // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
