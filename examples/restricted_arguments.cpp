// Smooths a signal, then squares it, with kernels that promise not to alias their arguments.
#include <sycl/sycl.hpp>

#include <vector>

// tag::object[]
struct multiply {
  const float *left, *right;
  float* product;

  [[intel::kernel_args_restrict]] void operator()(sycl::id<1> i) const {
    product[i] = left[i] * right[i];
  }
};
// end::object[]

int main() {
  constexpr std::size_t n = 100, taps = 4;
  sycl::queue queue{sycl::property::queue::in_order{}};
  float* signal = sycl::malloc_device<float>(n + taps, queue);
  float* weights = sycl::malloc_device<float>(taps, queue);
  float* out = sycl::malloc_device<float>(n, queue);
  queue.fill(signal, 3.0F, n + taps);
  queue.fill(weights, 0.25F, taps);

  // tag::filter[]
  queue.parallel_for(n, [=](sycl::id<1> i) [[intel::kernel_args_restrict]] {
    out[i] = 0;
    for (std::size_t k = 0; k < taps; ++k) out[i] += weights[k] * signal[i + k];
  });
  // end::filter[]
  queue.parallel_for(n, multiply{.left = out, .right = out, .product = signal});

  std::vector<float> squares(n);
  queue.copy(signal, squares.data(), n).wait();
  for (float* memory : {signal, weights, out}) sycl::free(memory, queue);
  return squares == std::vector(n, 9.0F) ? 0 : 1;
}
