#include <sycl/sycl.hpp>
#include <vector>

void copy(sycl::queue& queue, const std::vector<int>& from, int* to) {
  queue.parallel_for(from.size(), [=](sycl::id<1> i) { to[i] = from[i]; });
}
