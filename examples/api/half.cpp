// A half has 11 significant bits, so from 2048 on it skips the odd numbers.
#include <sycl/sycl.hpp>

#include <cstdio>
#include <limits>

int main() {
  sycl::queue queue;
  if (!queue.get_device().has(sycl::aspect::fp16)) return 77;

  sycl::buffer<sycl::half> sums{4};
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor out{sums, cgh, sycl::write_only};
    cgh.parallel_for(sums.get_range(), [=](sycl::id<1> i) {
      out[i] = sycl::half{2048} + static_cast<int>(i); // A tie goes to even.
    });
  });

  const sycl::host_accessor sum{sums};
  for (int i = 0; i < 4; ++i) {
    std::printf("2048 + %d = %g\n", i, static_cast<float>(sum[i]));
  }
  const float largest = std::numeric_limits<sycl::half>::max();
  std::printf("the largest half is %g\n", largest);
}
