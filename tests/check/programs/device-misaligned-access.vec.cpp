// A kernel takes floats in local memory for a vec, from the third on.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  q.submit([&](sycl::handler& h) {
    const sycl::local_accessor<sycl::float4> tile{2, h};
    h.parallel_for(sycl::nd_range<1>{1, 1}, [=](sycl::nd_item<1>) {
      float* const floats = &tile[0].x();
      // fix: auto* const window = reinterpret_cast<sycl::float4*>(floats + 4);
      auto* const window = reinterpret_cast<sycl::float4*>(floats + 2);
      window->y() = 1; // breach
    });
  });
  q.wait();
  return 0;
}
