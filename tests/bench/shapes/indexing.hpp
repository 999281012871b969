#pragma once

// Workloads that differ in how they address memory: gathers, strides, clamps and private arrays.

#include "support.hpp"

#include <array>
#include <numeric>

namespace bench {

/// A search of a sorted table that stops at a hit: a divergent loop with a gather in each step.
inline result binary_search(const options& chosen) {
  const int n = scaled(chosen, 500'000), entries = argument(100'000);
  std::vector<int> sorted = noise<int>(entries, 1, 4, 2);
  std::partial_sum(sorted.begin(), sorted.end(), sorted.begin());
  const auto wanted = noise<int>(n, 0, sorted.back(), 3);
  const device_array<int> haystack{sorted}, needles{wanted}, places(n);
  const auto kernel = [=, table = haystack.data, keys = needles.data,
                       out = places.data](sycl::nd_item<1> it) {
    const int i = global_index(it);
    if (i >= n) return;
    const int key = keys[i];
    int low = 0, high = entries, found = -1;
    while (low < high) {
      const int middle = (low + high) / 2;
      if (table[middle] == key) {
        found = middle;
        break;
      }
      if (table[middle] < key)
        low = middle + 1;
      else
        high = middle;
    }
    out[i] = found;
  };
  const double seconds = time_kernel(chosen, covering(n, 256), kernel);
  std::vector<int> place_of(sorted.back() + 1, -1);
  for (int i = 0; i < entries; ++i) place_of[sorted[i]] = i;
  const auto out = places.to_host();
  return {seconds, for_all(n, [&](size_t i) { return out[i] == place_of[wanted[i]]; })};
}

/// A matrix in compressed sparse rows times a vector. A work-item has a row of 1 to 31 entries.
inline result sparse_matvec(const options& chosen) {
  const int n = scaled(chosen, 400'000);
  std::vector<int> starts = noise<int>(n + 1, 1, 32, 2);
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0);
  const auto columns = noise<int>(starts.back(), 0, n, 3);
  const auto entries = sawtooth<float>(columns.size(), 7), factors = sawtooth<float>(n, 11);
  const device_array<int> row_start{starts}, entry_column{columns};
  const device_array<float> matrix{entries}, vector{factors}, product(n);
  const auto kernel = [=, start = row_start.data, column = entry_column.data, a = matrix.data,
                       x = vector.data, out = product.data](sycl::nd_item<1> it) {
    const int row = global_index(it);
    if (row >= n) return;
    float sum = 0;
    for (int k = start[row]; k < start[row + 1]; ++k) sum += a[k] * x[column[k]];
    out[row] = sum;
  };
  const double seconds = time_kernel(chosen, covering(n, 128), kernel);
  std::vector<float> expected(n);
  for (int row = 0; row < n; ++row)
    for (int k = starts[row]; k < starts[row + 1]; ++k)
      expected[row] += entries[k] * factors[columns[k]];
  return {seconds, product.to_host() == expected};
}

/// The product of matmul_tiled without tiles, over a plain range and through accessors.
inline result matmul_naive(const options& chosen) {
  const matmul_problem problem{chosen};
  const int n = static_cast<int>(problem.n);
  const sycl::range<2> square{problem.n, problem.n};
  const std::vector<float> left = problem.a(), right = problem.b();
  sycl::buffer<float, 2> lhs{left.data(), square}, rhs{right.data(), square}, product{square};
  const double seconds = time_command(chosen, [&](sycl::handler& cgh) {
    const sycl::accessor a{lhs, cgh, sycl::read_only}, b{rhs, cgh, sycl::read_only};
    const sycl::accessor c{product, cgh, sycl::write_only, sycl::no_init};
    cgh.parallel_for(square, [=](sycl::item<2> it) {
      const int row = static_cast<int>(it[0]), column = static_cast<int>(it[1]);
      float sum = 0;
      for (int k = 0; k < n; ++k) sum += a[row][k] * b[k][column];
      c[row][column] = sum;
    });
  });
  const sycl::host_accessor out{product, sycl::read_only};
  return {seconds, problem.solved_by(std::vector<float>(out.begin(), out.end()))};
}

/// A 5 x 5 blur of an image of bytes, with coordinates clamped at the borders.
inline result convolution(const options& chosen) {
  constexpr int radius = 2, side = 2 * radius + 1;
  const int height = scaled(chosen, 1080), width = argument(1920);
  const auto pixels = noise<std::uint8_t>(height * width, 0, 256);
  std::vector<int> weights;
  for (const int vertical : {1, 4, 6, 4, 1})
    for (const int horizontal : {1, 4, 6, 4, 1}) weights.push_back(vertical * horizontal);
  const device_array<std::uint8_t> input{pixels}, output{pixels.size()};
  const device_array<int> filter{weights};
  const auto blurred = [=](const std::uint8_t* in, const int* weight, int y, int x) {
    int sum = 0;
    for (int dy = -radius; dy <= radius; ++dy) {
      for (int dx = -radius; dx <= radius; ++dx) {
        const int row = sycl::clamp(y + dy, 0, height - 1);
        const int column = sycl::clamp(x + dx, 0, width - 1);
        sum += weight[(dy + radius) * side + dx + radius] * in[row * width + column];
      }
    }
    return static_cast<std::uint8_t>(sum / 256);
  };
  const auto kernel = [=, in = input.data, weight = filter.data,
                       out = output.data](sycl::nd_item<2> it) {
    const int y = global_index(it, 0), x = global_index(it, 1);
    if (y < height && x < width) out[y * width + x] = blurred(in, weight, y, x);
  };
  const double seconds = time_kernel(chosen, covering(height, width, {8, 8}), kernel);
  const auto out = output.to_host();
  const auto pixel_is_right = [&](size_t at) {
    const int i = static_cast<int>(at);
    return out[i] == blurred(pixels.data(), weights.data(), i / width, i % width);
  };
  return {seconds, for_all(out.size(), pixel_is_right, sample_step)};
}

struct particle {
  sycl::float4 position, velocity;
};

/// A step of particles on springs: an array of structures, and a flat index split by / and %.
inline result particles(const options& chosen) {
  constexpr float dt = 0.125F;
  const int n = scaled(chosen, 2'000'000), side = argument(100);
  const auto offsets = noise<float>(n, -1, 1);
  std::vector<particle> initial(n);
  for (int i = 0; i < n; ++i) {
    const float x = offsets[i];
    initial[i] = {{x, 2 * x, 3 * x, 0.0F}, {-x, 1.0F, x * x, 0.0F}};
  }
  const device_array<particle> before{initial}, after(n);
  const auto moved = [=](const particle& old, int i) {
    const int x = i % side, y = i / side % side, z = i / (side * side);
    const sycl::float4 anchor{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z),
                              0.0F};
    const sycl::float4 velocity = old.velocity + (anchor - old.position) * dt;
    return particle{old.position + velocity * dt, velocity};
  };
  const auto kernel = [=, in = before.data, out = after.data](sycl::nd_item<1> it) {
    const int i = global_index(it);
    if (i < n) out[i] = moved(in[i], i);
  };
  const double seconds = time_kernel(chosen, covering(n, 256), kernel);
  const auto out = after.to_host();
  const auto particle_is_right = [&](size_t i) {
    const particle expected = moved(initial[i], static_cast<int>(i));
    for (int axis = 0; axis < 4; ++axis)
      if (!within(1e-3, out[i].position[axis], expected.position[axis]) ||
          !within(1e-3, out[i].velocity[axis], expected.velocity[axis]))
        return false;
    return true;
  };
  return {seconds, for_all(n, particle_is_right, sample_step)};
}

/// The commonest label in a sliding window, counted in a private array that the data index.
inline result private_array(const options& chosen) {
  constexpr int labels = 16, window = 24;
  const int n = scaled(chosen, 1'000'000);
  const auto values = noise<int>(n + window, 0, labels);
  const device_array<int> input{values}, winners(n);
  const auto kernel = [=, in = input.data, out = winners.data](sycl::nd_item<1> it) {
    const int i = global_index(it);
    if (i >= n) return;
    int votes[labels] = {};
    for (int k = 0; k < window; ++k) ++votes[in[i + k]];
    int best = 0;
    for (int label = 1; label < labels; ++label)
      if (votes[label] > votes[best]) best = label;
    out[i] = best;
  };
  const double seconds = time_kernel(chosen, covering(n, 64), kernel);
  const auto out = winners.to_host();
  const auto winner_is_right = [&](size_t i) {
    std::array<int, labels> votes{};
    for (int k = 0; k < window; ++k) ++votes[values[i + k]];
    return out[i] == std::max_element(votes.begin(), votes.end()) - votes.begin();
  };
  return {seconds, for_all(n, winner_is_right, sample_step)};
}

} // namespace bench
