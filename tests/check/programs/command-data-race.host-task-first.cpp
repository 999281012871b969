// A host task fills the source of a copy that does not depend on it, and happens to be done in
// time.
#include <sycl/sycl.hpp>

#include <atomic>
#include <vector>

int main() {
  sycl::queue q;
  int* on_device = sycl::malloc_device<int>(16, q);
  std::vector<int> values(16);
  std::atomic<bool> is_filled{false};
  sycl::event task = q.submit([&](sycl::handler& h) {
    h.host_task([&] {
      for (int& each : values) each = 7; // breach
      is_filled.store(true, std::memory_order_relaxed);
    });
  });
  while (!is_filled.load(std::memory_order_relaxed)) {
  } // This orders nothing.
  // fix: q.copy(values.data() + 8, on_device, 8, task);
  q.copy(values.data() + 8, on_device, 8);
  q.wait();
  sycl::free(on_device, q);
  return 0;
}
