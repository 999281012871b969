// The peer of triad.cpp, with the fastest of several block sizes.
// Build: nvcc -O2 -std=c++17 -arch=native triad.cu

#include "triad.hpp"

__global__ void kernel(double* a, const double* b, const double* c, std::size_t count) {
  const std::size_t i = std::size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) a[i] = b[i] + triad::scalar * c[i];
}

int main() {
  const auto host_b = triad::sawtooth(1021), host_c = triad::sawtooth(7);
  std::vector<double> host_a(triad::count);
  double *a, *b, *c;
  for (double** array : {&a, &b, &c}) cudaMalloc(array, triad::bytes);
  cudaMemcpy(b, host_b.data(), triad::bytes, cudaMemcpyHostToDevice);
  cudaMemcpy(c, host_c.data(), triad::bytes, cudaMemcpyHostToDevice);

  double figure = 0;
  for (const unsigned block : {128, 256, 512, 1024}) {
    const auto launch = [&] { kernel<<<triad::count / block, block>>>(a, b, c, triad::count); };
    figure = std::max(figure, triad::measure(launch, cudaDeviceSynchronize));
  }
  cudaMemcpy(host_a.data(), a, triad::bytes, cudaMemcpyDeviceToHost);
  for (double* array : {a, b, c}) cudaFree(array);
  if (const cudaError_t error = cudaGetLastError()) {
    std::fprintf(stderr, "cuda: %s\n", cudaGetErrorString(error));
    return 1;
  }
  return triad::report("cuda", figure, host_a, host_b, host_c);
}
