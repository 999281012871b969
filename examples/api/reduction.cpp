// Finds a sum and a maximum in one kernel, with two reductions.

#include <sycl/sycl.hpp>

#include <cstdio>

int main() {
  int sum = 1000, largest = 1000;
  {
    sycl::queue queue;
    sycl::buffer<int> sum_buffer{&sum, 1}, largest_buffer{&largest, 1};
    queue.submit([&](sycl::handler& cgh) {
      // The first includes the variable's original value; the second does not.
      auto to_sum = sycl::reduction(sum_buffer, cgh, sycl::plus<>{});
      auto to_largest =
          sycl::reduction(largest_buffer, cgh, sycl::maximum<>{},
                          sycl::property::reduction::initialize_to_identity{});
      cgh.parallel_for(sycl::range{100}, to_sum, to_largest,
                       [](sycl::id<1> i, auto& adder, auto& maximizer) {
                         const int value = static_cast<int>(i) + 1;
                         adder += value;
                         maximizer.combine(value);
                       });
    });
  }
  std::printf("1000 + (1 + ... + 100) = %d\n", sum);
  std::printf("largest value: %d\n", largest);
}
