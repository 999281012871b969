// A std::vector keeps its elements in shared memory, where a kernel uses them.
#include <sycl/sycl.hpp>

#include <cstdio>
#include <vector>

int main() {
  sycl::queue queue;
  if (!queue.get_device().has(sycl::aspect::usm_shared_allocations)) return 77;

  using allocator = sycl::usm_allocator<int, sycl::usm::alloc::shared>;
  std::vector<int, allocator> numbers({1, 2, 3}, allocator{queue});

  int* const data = numbers.data(); // A kernel cannot capture the vector.
  queue.parallel_for(sycl::range{numbers.size()},
                     [=](sycl::id<1> i) { data[i] += 100; });
  queue.wait();

  for (const int number : numbers) std::printf("%d\n", number);
}
