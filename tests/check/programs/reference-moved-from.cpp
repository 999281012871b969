// A queue is used after it has been moved from.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  // fix: sycl::queue kept = q;
  sycl::queue kept = std::move(q);
  q.single_task([] {}); // breach
  kept.wait();
  return 0;
}
