// A compare-exchange is asked to release when it fails, and so stores nothing.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(1, q);
  *data = 0;
  q.single_task([=] {
    sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device> flag{*data};
    constexpr auto release = sycl::memory_order::release;
    int expected = 0;
    // fix: flag.compare_exchange_strong(expected, 1, release);
    flag.compare_exchange_strong(expected, 1, release, release); // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
