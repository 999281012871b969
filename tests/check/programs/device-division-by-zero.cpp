// A kernel divides by its id, which starts at zero.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  auto* shares = sycl::malloc_shared<std::size_t>(8, q);
  q.parallel_for(8, [=](sycl::id<1> i) {
    // fix: shares[i] = 840 / (i[0] + 1);
    shares[i] = 840 / i[0]; // breach
  });
  q.wait();
  sycl::free(shares, q);
  return 0;
}
