// The host waits for a kernel that its own host accessor holds back.
#include <sycl/sycl.hpp>

#include <optional>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{1};
  std::optional<sycl::host_accessor<int>> held{values};
  sycl::event done = q.fill(sycl::accessor{values}, 7);
  // fix: held.reset();
  // The accessor is still alive.
  done.wait(); // breach
  return 0;
}
