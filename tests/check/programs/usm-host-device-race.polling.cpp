// The host polls a kernel's flag, which releases nothing.
#include <sycl/sycl.hpp>

#include <atomic>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.fill(data, 0, 64).wait();
  // fix: constexpr auto order = sycl::memory_order::acq_rel;
  constexpr auto order = sycl::memory_order::relaxed;
  using flag = sycl::atomic_ref<int, order, sycl::memory_scope::system>;
  q.single_task([=] {
    data[1] = 7;
    flag{data[0]}.store(1);
  });
  while (std::atomic_ref{data[0]}.load() == 0) {
  }
  const int result = data[1]; // breach
  q.wait();
  return result == 7 ? 0 : 3;
}
