// A kernel extrapolates with mix.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  auto* const out = sycl::malloc_shared<float>(8, q);
  q.parallel_for(8, [=](sycl::id<1> i) {
    const float x = static_cast<float>(i[0]) - 4;
    // fix: out[i] = 10.0F + (20.0F - 10.0F) * x;
    out[i] = sycl::mix(10.0F, 20.0F, x); // breach
  });
  q.wait();
  sycl::free(out, q);
  return 0;
}
