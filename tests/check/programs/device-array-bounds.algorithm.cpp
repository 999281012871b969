// A kernel gives std::fill_n the size of an marray in bytes.
#include <sycl/sycl.hpp>

#include <algorithm>

int main() {
  sycl::queue q;
  int* out = sycl::malloc_shared<int>(1, q);
  q.single_task([=] {
    sycl::marray<int, 6> counts{0};
    // fix: std::fill_n(counts.begin(), counts.size(), 1);
    std::fill_n(counts.begin(), sizeof(counts), 1); // breach
    *out = counts[5];
  });
  q.wait();
  sycl::free(out, q);
  return 0;
}
