// A kernel swaps the two subscripts of a matrix in USM.
#include <sycl/sycl.hpp>

struct matrix {
  float at[4][2];
};

int main() {
  sycl::queue q;
  auto* transform = sycl::malloc_device<matrix>(1, q);
  q.single_task([=] {
    for (int row = 0; row < 4; ++row)
      // fix: transform->at[row][0] = 1;
      transform->at[0][row] = 1; // breach
  });
  q.wait();
  sycl::free(transform, q);
  return 0;
}
