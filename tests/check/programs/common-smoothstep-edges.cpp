// A kernel swaps the edges of smoothstep to make it fall.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  auto* const out = sycl::malloc_shared<float>(8, q);
  q.parallel_for(8, [=](sycl::id<1> i) {
    const float x = static_cast<float>(i[0]) - 4;
    // fix: out[i] = 1 - sycl::smoothstep(-2.0F, 2.0F, x);
    out[i] = sycl::smoothstep(2.0F, -2.0F, x); // breach
  });
  q.wait();
  sycl::free(out, q);
  return 0;
}
