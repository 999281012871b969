// A kernel takes the distance between two ints that lie far apart.
#include <sycl/sycl.hpp>

#include <climits>

int main() {
  sycl::queue q;
  auto* const out = sycl::malloc_shared<long>(8, q);
  q.parallel_for(8, [=](sycl::id<1> i) {
    const int n = static_cast<int>(i[0]);
    // fix: out[i] = sycl::abs_diff(long{INT_MAX}, -long{n});
    out[i] = sycl::abs_diff(INT_MAX, -n); // breach
  });
  q.wait();
  sycl::free(out, q);
  return 0;
}
