// The six kernels and the launches of bench.cpp in CUDA, with CUB for the reduction and the scan.
// Where SYCL leaves
// the size of a work-group to the runtime, the best of several block sizes counts.

#include "problems.hpp"

#include <cub/cub.cuh>
#include <thrust/device_vector.h>
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/transform_iterator.h>

namespace {

using namespace bench;

template <class T>
struct device_array : thrust::device_vector<T> {
  using thrust::device_vector<T>::device_vector;

  T* get() { return this->data().get(); }
  std::vector<T> to_host() const {
    std::vector<T> values(this->size());
    thrust::copy(this->begin(), this->end(), values.begin());
    return values;
  }
};

template <class Launch>
double time_of(const options& chosen, Launch launch) {
  return best_time(chosen, [&] {
    launch();
    cudaDeviceSynchronize();
  });
}

template <class Launch>
double time_of_best_block(const options& chosen, Launch launch) {
  double best = std::numeric_limits<double>::infinity();
  for (const unsigned block : {128, 256, 512, 1024})
    best = std::min(best, time_of(chosen, [&] { launch(block); }));
  return best;
}

unsigned blocks_for(size_t n, size_t block) { return (n + block - 1) / block; }

__device__ size_t global_x() { return size_t{blockIdx.x} * blockDim.x + threadIdx.x; }
__device__ size_t global_y() { return size_t{blockIdx.y} * blockDim.y + threadIdx.y; }

__global__ void triad_kernel(float* a, const float* b, const float* c, size_t n) {
  if (const size_t i = global_x(); i < n) a[i] = b[i] + 3.0F * c[i];
}

result triad(const options& chosen) {
  const triad_problem problem{chosen};
  device_array<float> a(problem.n), b(problem.b()), c(problem.c());
  const double seconds = time_of_best_block(chosen, [&](unsigned block) {
    triad_kernel<<<blocks_for(problem.n, block), block>>>(a.get(), b.get(), c.get(), problem.n);
  });
  return {seconds, problem.solved_by(a.to_host())};
}

struct product {
  __host__ __device__ int operator()(size_t i) const { return a[i] * b[i]; }
  const int *a, *b;
};

result dot(const options& chosen) {
  const dot_problem problem{chosen};
  device_array<int> a(problem.a()), b(problem.b()), sum(1);
  const auto terms = thrust::make_transform_iterator(thrust::counting_iterator<size_t>{0},
                                                     product{a.get(), b.get()});
  size_t bytes = 0;
  cub::DeviceReduce::Sum(nullptr, bytes, terms, sum.get(), problem.n);
  device_array<char> scratch(bytes);
  const double seconds = time_of(
      chosen, [&] { cub::DeviceReduce::Sum(scratch.get(), bytes, terms, sum.get(), problem.n); });
  return {seconds, problem.solved_by(sum.to_host()[0])};
}

constexpr size_t tile = matmul_problem::tile;

__global__ void matmul_kernel(float* c, const float* a, const float* b, size_t n) {
  __shared__ float tile_a[tile][tile], tile_b[tile][tile];
  const size_t row = global_y(), col = global_x(), y = threadIdx.y, x = threadIdx.x;
  float sum = 0;
  for (size_t base = 0; base < n; base += tile) {
    tile_a[y][x] = a[row * n + base + x];
    tile_b[y][x] = b[(base + y) * n + col];
    __syncthreads();
    for (size_t k = 0; k < tile; ++k) sum += tile_a[y][k] * tile_b[k][x];
    __syncthreads();
  }
  c[row * n + col] = sum;
}

result matmul_tiled(const options& chosen) {
  const matmul_problem problem{chosen};
  const size_t n = problem.n;
  device_array<float> a(problem.a()), b(problem.b()), c(n * n);
  const dim3 grid(n / tile, n / tile), block(tile, tile);
  const double seconds =
      time_of(chosen, [&] { matmul_kernel<<<grid, block>>>(c.get(), a.get(), b.get(), n); });
  return {seconds, problem.solved_by(c.to_host())};
}

__global__ void nbody_kernel(float* out, const float* p, size_t n) {
  const size_t i = global_x();
  if (i >= n) return;
  float ax = 0, ay = 0, az = 0;
  for (size_t j = 0; j < n; ++j) {
    const float dx = p[j] - p[i], dy = p[n + j] - p[n + i], dz = p[2 * n + j] - p[2 * n + i];
    const float inv = rsqrtf(dx * dx + dy * dy + dz * dz + nbody_problem::softening),
                weight = inv * inv * inv;
    ax += dx * weight, ay += dy * weight, az += dz * weight;
  }
  out[i] = ax, out[n + i] = ay, out[2 * n + i] = az;
}

result nbody(const options& chosen) {
  const nbody_problem problem{chosen};
  device_array<float> position(problem.positions()), out(3 * problem.n);
  const double seconds = time_of_best_block(chosen, [&](unsigned block) {
    nbody_kernel<<<blocks_for(problem.n, block), block>>>(out.get(), position.get(), problem.n);
  });
  return {seconds, problem.solved_by(out.to_host())};
}

__global__ void stencil_kernel(float* out, const float* in, size_t n) {
  const size_t y = global_y() + 1, x = global_x() + 1, at = y * n + x;
  if (y < n - 1 && x < n - 1)
    out[(y - 1) * (n - 2) + x - 1] = 0.25F * (in[at - n] + in[at + n] + in[at - 1] + in[at + 1]);
}

result stencil(const options& chosen) {
  const stencil_problem problem{chosen};
  device_array<float> in(problem.grid()), out(problem.inner * problem.inner);
  const double seconds = time_of_best_block(chosen, [&](unsigned block) {
    const dim3 grid(blocks_for(problem.inner, block), problem.inner);
    stencil_kernel<<<grid, block>>>(out.get(), in.get(), problem.n);
  });
  return {seconds, problem.solved_by(out.to_host().data())};
}

constexpr int group_size = scan_problem::group_size;

__global__ void scan_kernel(int* prefix, int* totals, const int* in) {
  using block_scan = cub::BlockScan<int, group_size, cub::BLOCK_SCAN_WARP_SCANS>;
  using block_reduce = cub::BlockReduce<int, group_size>;
  __shared__ block_scan::TempStorage for_scan;
  __shared__ block_reduce::TempStorage for_reduce;
  const size_t i = global_x();
  block_scan{for_scan}.InclusiveSum(in[i], prefix[i]);
  const int total = block_reduce{for_reduce}.Sum(in[i]);
  if (threadIdx.x == 0) totals[blockIdx.x] = total;
}

result group_scan(const options& chosen) {
  const scan_problem problem{chosen};
  const unsigned groups = blocks_for(problem.n, group_size);
  device_array<int> in(problem.input()), prefix(problem.n), totals(groups);
  const double seconds = time_of(
      chosen, [&] { scan_kernel<<<groups, group_size>>>(prefix.get(), totals.get(), in.get()); });
  return {seconds, problem.solved_by(prefix.to_host(), totals.to_host())};
}

__global__ void empty_kernel() {}

result submit_wait(const options& chosen) {
  constexpr int count = 2000;
  const double seconds = best_time(chosen, [] {
    for (int i = 0; i < count; ++i) {
      empty_kernel<<<1, 1>>>();
      cudaDeviceSynchronize();
    }
  });
  return {seconds / count, cudaGetLastError() == cudaSuccess};
}

constexpr size_t many = 10000;

result submit_many(const options& chosen) {
  const double seconds = time_of(chosen, [] {
    for (size_t i = 0; i < many; ++i) empty_kernel<<<1, 1>>>();
  });
  return {seconds / many, cudaGetLastError() == cudaSuccess};
}

__global__ void count_kernel(size_t* total) { ++*total; }

result submit_counting(const options& chosen) {
  device_array<size_t> counter(1);
  const double seconds = time_of(chosen, [total = counter.get()] {
    for (size_t i = 0; i < many; ++i) count_kernel<<<1, 1>>>(total);
  });
  return {seconds / many, counter.to_host()[0] == (chosen.reps + 1) * many};
}

} // namespace

int main(int argc, char** argv) {
  return run(argc, argv,
             {{"triad", triad},
              {"dot", dot},
              {"matmul_tiled", matmul_tiled},
              {"nbody", nbody},
              {"stencil", stencil},
              {"group_scan", group_scan},
              {"submit_wait", submit_wait},
              {"submit_many", submit_many},
              {"submit_counting", submit_counting}});
}
