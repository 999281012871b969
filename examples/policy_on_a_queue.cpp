// Turns the lengths of rows into the offsets at which they start.
#include <sycl/ext/refsycl/numeric.hpp>

#include <vector>

namespace par = sycl::ext::refsycl;

int main() {
  constexpr int rows = 5;
  sycl::queue queue{sycl::property::queue::in_order{}};
  const par::device_policy policy{queue};
  int* lengths = sycl::malloc_device<int>(rows, queue);
  queue.parallel_for(rows, [=](int row) { lengths[row] = row + 1; });

  const int total = par::reduce(policy, lengths, lengths + rows);
  par::exclusive_scan(policy, lengths, lengths + rows, lengths, 0); // In place.

  std::vector<int> offsets(rows);
  queue.copy(lengths, offsets.data(), rows).wait();
  sycl::free(lengths, queue);
  return total == 15 && offsets == std::vector{0, 1, 3, 6, 10} ? 0 : 1;
}
