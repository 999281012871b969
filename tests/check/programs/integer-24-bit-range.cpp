// A factor of mul24 needs 25 bits with its sign.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  auto* const out = sycl::malloc_shared<int>(8, q);
  q.parallel_for(8, [=](sycl::id<1> i) {
    const int n = static_cast<int>(i[0]);
    // fix: out[i] = sycl::mul24(1 << 22, 2 * n);
    out[i] = sycl::mul24(1 << 23, n); // breach
  });
  q.wait();
  sycl::free(out, q);
  return 0;
}
