// A histogram has one bin too few.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int* data = sycl::malloc_shared<int>(64, q);
  q.fill(data, 0, 64).wait();
  const auto bins = sycl::reduction(sycl::span<int, 4>{data, 4}, sycl::plus<>{});
  q.parallel_for(sycl::range{32}, bins, [=](std::size_t i, auto& counts) {
    // fix: counts[i % 4] += 1;
    counts[i % 5] += 1; // breach
  });
  q.wait();
  sycl::free(data, q);
  return 0;
}
