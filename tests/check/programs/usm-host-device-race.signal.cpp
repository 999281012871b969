// The host reads a kernel's result without hearing from the host task that waited for it.
#include <sycl/sycl.hpp>

#include <atomic>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.fill(data, 0, 64).wait();
  const sycl::event written = q.single_task([=] {
    data[0] = 7; // breach
  });
  // fix: constexpr auto order = std::memory_order_seq_cst;
  constexpr auto order = std::memory_order_relaxed;
  std::atomic<bool> ready{false};
  q.submit([&](sycl::handler& h) {
    h.depends_on(written);
    h.host_task([&] { ready.store(true, order); });
  });
  while (!ready.load(order)) {
  }
  const int result = data[0]; // breach
  q.wait();
  return result == 7 ? 0 : 3;
}
