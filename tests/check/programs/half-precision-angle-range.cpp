// A kernel takes the fast sine of a huge angle.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  auto* const out = sycl::malloc_shared<float>(8, q);
  q.parallel_for(8, [=](sycl::id<1> i) {
    const float x = static_cast<float>(i[0]) - 4;
    // fix: out[i] = sycl::sin(x * 1e6F);
    out[i] = sycl::half_precision::sin(x * 1e6F); // breach
  });
  q.wait();
  sycl::free(out, q);
  return 0;
}
