// A kernel squares negative numbers with powr.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  auto* const out = sycl::malloc_shared<float>(8, q);
  q.parallel_for(8, [=](sycl::id<1> i) {
    const float x = static_cast<float>(i[0]) - 4;
    // fix: out[i] = sycl::pown(x, 2);
    out[i] = sycl::powr(x, 2.0F); // breach
  });
  q.wait();
  sycl::free(out, q);
  return 0;
}
