// Kernels in the shapes that programs written for GPUs have: int indices, guards, local memory and
// divergent loops. It is portable SYCL 2020, and harness.hpp has its command line.

#include "shapes/arithmetic.hpp"
#include "shapes/groups.hpp"
#include "shapes/indexing.hpp"

int main(int argc, char** argv) {
  using namespace bench;
  return run(argc, argv,
             {{"tree_reduce", tree_reduce},
              {"local_scan", local_scan},
              {"bitonic_sort", bitonic_sort},
              {"transpose", transpose},
              {"shuffle_reduce", shuffle_reduce},
              {"softmax", softmax},
              {"histogram", histogram},
              {"mandelbrot", mandelbrot},
              {"black_scholes", black_scholes},
              {"fourier", fourier},
              {"pow_double", pow_double},
              {"binary_search", binary_search},
              {"sparse_matvec", sparse_matvec},
              {"matmul_naive", matmul_naive},
              {"convolution", convolution},
              {"particles", particles},
              {"private_array", private_array}});
}
