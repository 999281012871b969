// A pointer to global memory is cast to local memory.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.single_task([=] {
    // fix: constexpr auto space = sycl::access::address_space::global_space;
    constexpr auto space = sycl::access::address_space::local_space;
    *sycl::khr::static_addrspace_cast<space>(data) = 7; // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
