// A counter follows a header of two bytes, with no padding.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  auto* record = sycl::aligned_alloc_shared<std::byte>(alignof(int), 8, q);
  q.memset(record, 0, 8).wait();
  // fix: int* counter = reinterpret_cast<int*>(record + 4);
  int* counter = reinterpret_cast<int*>(record + 2);
  q.single_task([=] {
    using atomic = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>;
    ++atomic{*counter}; // breach
  });
  q.wait();
  sycl::free(record, q);
  return 0;
}
