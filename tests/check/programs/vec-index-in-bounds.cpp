// A kernel sums four elements of a vec of three.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  float* sum = sycl::malloc_shared<float>(1, q);
  q.single_task([=] {
    const sycl::float3 point{1, 2, 3};
    *sum = 0;
    // fix: for (int axis = 0; axis < 3; ++axis) *sum += point[axis];
    for (int axis = 0; axis < 4; ++axis) *sum += point[axis]; // breach
  });
  q.wait();
  sycl::free(sum, q);
  return 0;
}
