// A kernel caps a reciprocal with min, though it may be infinite.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  auto* const out = sycl::malloc_shared<float>(8, q);
  q.parallel_for(8, [=](sycl::id<1> i) {
    const float x = static_cast<float>(i[0]) - 4;
    // fix: out[i] = sycl::fmin(1 / x, 100.0F);
    out[i] = sycl::min(1 / x, 100.0F); // breach
  });
  q.wait();
  sycl::free(out, q);
  return 0;
}
