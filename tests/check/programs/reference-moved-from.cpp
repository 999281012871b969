// A queue is used after it has been moved from.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  std::vector<sycl::queue> queues(2);
  // fix: sycl::queue first = queues[0];
  sycl::queue first = std::move(queues[0]);
  for (sycl::queue& q : queues) q.single_task([] {}); // breach
  first.wait();
  return 0;
}
