// An atomic_ref for local memory refers to USM.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(1, q);
  *data = 0;
  q.single_task([=] {
    // fix: constexpr auto space = sycl::access::address_space::global_space;
    constexpr auto space = sycl::access::address_space::local_space;
    constexpr auto scope = sycl::memory_scope::work_group;
    ++sycl::atomic_ref<int, sycl::memory_order::relaxed, scope, space>{*data}; // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
