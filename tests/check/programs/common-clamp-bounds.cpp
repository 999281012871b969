// The bounds of a floating-point clamp are swapped.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  auto* const out = sycl::malloc_shared<float>(8, q);
  q.parallel_for(8, [=](sycl::id<1> i) {
    const float x = static_cast<float>(i[0]) - 4;
    // fix: out[i] = sycl::clamp(x, -1.0F, 1.0F);
    out[i] = sycl::clamp(x, 1.0F, -1.0F); // breach
  });
  q.wait();
  sycl::free(out, q);
  return 0;
}
