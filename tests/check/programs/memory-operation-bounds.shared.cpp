// A copy is given a shared_ptr that does not own what it points to.
#include <sycl/sycl.hpp>

#include <memory>
#include <vector>

int main() {
  sycl::queue q;
  sycl::buffer<int> target{4};
  std::vector<int> values(4, 7);
  const std::shared_ptr<int> source{values.data(), [](int*) {}};
  q.submit([&](sycl::handler& h) { h.copy(source, sycl::accessor{target, h, sycl::write_only}); });
  // fix: q.wait();
  // Nothing waits for the copy.
  values = std::vector<int>{}; // breach
  q.wait();
  return 0;
}
