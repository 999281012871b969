// A kernel reads a vec of three as a vec of four.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  auto* const out = sycl::malloc_shared<sycl::float4>(8, q);
  q.parallel_for(8, [=](sycl::id<1> i) {
    const sycl::float3 point{static_cast<float>(i[0])};
    // fix: out[i] = sycl::float4{point, 0};
    out[i] = point.as<sycl::float4>(); // breach
  });
  q.wait();
  sycl::free(out, q);
  return 0;
}
