// The bounds of an integer clamp are swapped.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  auto* const out = sycl::malloc_shared<int>(8, q);
  q.parallel_for(8, [=](sycl::id<1> i) {
    const int n = static_cast<int>(i[0]);
    // fix: out[i] = sycl::clamp(n, 2, 5);
    out[i] = sycl::clamp(n, 5, 2); // breach
  });
  q.wait();
  sycl::free(out, q);
  return 0;
}
