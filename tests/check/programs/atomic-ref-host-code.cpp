// The host counts with the atomic_ref that is meant for kernels.
#include <sycl/sycl.hpp>

#include <atomic>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(1, q);
  sycl::atomic<int>{sycl::global_ptr<int>{data}}.store(0); // The deprecated class is not forbidden.
  // fix: using atomic = std::atomic_ref<int>;
  using atomic = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::system>;
  ++atomic{*data}; // breach
  sycl::free(data, q);
  return 0;
}
