// A kernel reads past a std::array that it has captured.
#include <sycl/sycl.hpp>

#include <array>

int main() {
  sycl::queue q;
  float* out = sycl::malloc_shared<float>(4, q);
  const std::array<float, 3> weights{0.25F, 0.5F, 0.25F};
  // fix: q.parallel_for(3, [=](sycl::id<1> i) {
  q.parallel_for(4, [=](sycl::id<1> i) {
    out[i] = weights[i]; // breach
  });
  q.wait();
  sycl::free(out, q);
  return 0;
}
