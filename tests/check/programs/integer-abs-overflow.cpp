// A kernel takes the magnitude of the lowest int.
#include <sycl/sycl.hpp>

#include <climits>

int main() {
  sycl::queue q;
  auto* const out = sycl::malloc_shared<long>(8, q);
  q.parallel_for(8, [=](sycl::id<1> i) {
    const int n = INT_MIN + static_cast<int>(i[0]);
    // fix: out[i] = sycl::abs(long{n});
    out[i] = sycl::abs(n); // breach
  });
  q.wait();
  sycl::free(out, q);
  return 0;
}
