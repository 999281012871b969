#pragma once

// Workloads whose work-items cooperate, through local memory, barriers, shuffles and atomics.

#include "support.hpp"

namespace bench {

/// The sum of each run of `block` values.
inline std::vector<int> block_sums(const std::vector<int>& values, size_t block) {
  std::vector<int> sums(groups_for(values.size(), block));
  for (size_t i = 0; i < values.size(); ++i) sums[i / block] += values[i];
  return sums;
}

/// A sum in local memory, with half as many active work-items after each barrier.
inline result tree_reduce(const options& chosen) {
  constexpr int block = 256;
  const int n = scaled(chosen, 4'000'000);
  const auto values = noise<int>(n, 0, 1000);
  const device_array<int> input{values}, sums{groups_for(n, block)};
  const double seconds = time_command(chosen, [&](sycl::handler& cgh) {
    const sycl::local_accessor<int> partial{block, cgh};
    const auto kernel = [=, in = input.data, out = sums.data](sycl::nd_item<1> it) {
      const int i = global_index(it), t = local_index(it);
      partial[t] = i < n ? in[i] : 0;
      sycl::group_barrier(it.get_group());
      for (int half = static_cast<int>(it.get_local_range(0)) / 2; half > 0; half /= 2) {
        if (t < half) partial[t] += partial[t + half];
        sycl::group_barrier(it.get_group());
      }
      if (t == 0) out[group_index(it)] = partial[0];
    };
    cgh.parallel_for(covering(n, block), kernel);
  });
  return {seconds, sums.to_host() == block_sums(values, block)};
}

/// The inclusive scan of Hillis and Steele in each work-group, with a value held across a barrier.
inline result local_scan(const options& chosen) {
  constexpr int block = 256;
  const int n = scaled(chosen, 4'000'000);
  std::vector<int> values = noise<int>(n, 0, 1000);
  const device_array<int> input{values}, output(n);
  const double seconds = time_command(chosen, [&](sycl::handler& cgh) {
    const sycl::local_accessor<int> prefix{block, cgh};
    const auto kernel = [=, in = input.data, out = output.data](sycl::nd_item<1> it) {
      const int i = global_index(it), t = local_index(it);
      prefix[t] = i < n ? in[i] : 0;
      for (int distance = 1; distance < block; distance *= 2) {
        sycl::group_barrier(it.get_group());
        const int earlier = t >= distance ? prefix[t - distance] : 0;
        sycl::group_barrier(it.get_group());
        prefix[t] += earlier;
      }
      if (i < n) out[i] = prefix[t];
    };
    cgh.parallel_for(covering(n, block), kernel);
  });
  for (int i = 0; i < n; ++i)
    if (i % block != 0) values[i] += values[i - 1];
  return {seconds, output.to_host() == values};
}

/// A sorting network in each work-group, with partners found by exclusive or.
inline result bitonic_sort(const options& chosen) {
  constexpr int block = 256;
  const int n = scaled(chosen, mebi / 2);
  std::vector<int> values = noise<int>(n, 0, 1e9);
  const device_array<int> input{values}, output(n);
  const double seconds = time_command(chosen, [&](sycl::handler& cgh) {
    const sycl::local_accessor<int> keys{block, cgh};
    const auto kernel = [=, in = input.data, out = output.data](sycl::nd_item<1> it) {
      const int i = global_index(it), t = local_index(it);
      keys[t] = in[i];
      sycl::group_barrier(it.get_group());
      for (int length = 2; length <= block; length *= 2) {
        for (int distance = length / 2; distance > 0; distance /= 2) {
          const int partner = t ^ distance;
          if (partner > t) {
            const int mine = keys[t], theirs = keys[partner];
            const bool ascending = (t & length) == 0;
            if ((mine > theirs) == ascending) keys[t] = theirs, keys[partner] = mine;
          }
          sycl::group_barrier(it.get_group());
        }
      }
      out[i] = keys[t];
    };
    cgh.parallel_for(covering(n, block), kernel);
  });
  for (auto first = values.begin(); first != values.end(); first += block)
    std::sort(first, first + block);
  return {seconds, output.to_host() == values};
}

/// A transpose through padded tiles of 32 x 32, each of which a work-group of 32 x 8 moves.
inline result transpose(const options& chosen) {
  constexpr int side = 32, pass = 8;
  const int rows = scaled(chosen, 3000), columns = argument(4000);
  const auto values = noise<float>(rows * columns, 0, 1);
  const device_array<float> input{values}, output{values.size()};
  const double seconds = time_command(chosen, [&](sycl::handler& cgh) {
    const sycl::local_accessor<float, 2> tile{{side, side + 1}, cgh};
    const auto kernel = [=, in = input.data, out = output.data](sycl::nd_item<2> it) {
      const int top = group_index(it, 0) * side, left = group_index(it, 1) * side;
      const int x = local_index(it, 1);
      for (int y = local_index(it, 0); y < side; y += pass)
        if (top + y < rows && left + x < columns) tile[y][x] = in[(top + y) * columns + left + x];
      sycl::group_barrier(it.get_group());
      for (int y = local_index(it, 0); y < side; y += pass)
        if (left + y < columns && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
    };
    cgh.parallel_for(covering(groups_for(rows, side) * pass, columns, {pass, side}), kernel);
  });
  const auto out = output.to_host();
  return {seconds, for_all(out.size(), [&](size_t i) {
            return out[i] == values[i % rows * columns + i / rows];
          })};
}

/// A sum by shuffles in sub-groups of any size, whose leaders then meet in local memory.
inline result shuffle_reduce(const options& chosen) {
  constexpr int block = 256;
  const int n = scaled(chosen, 8'000'000);
  const auto values = noise<int>(n, 0, 1000);
  const device_array<int> input{values}, sums{groups_for(n, block)};
  const double seconds = time_command(chosen, [&](sycl::handler& cgh) {
    const sycl::local_accessor<int> partial{block, cgh};
    const auto kernel = [=, in = input.data, out = sums.data](sycl::nd_item<1> it) {
      const sycl::sub_group warp = it.get_sub_group();
      const unsigned lane = warp.get_local_linear_id(), lanes = warp.get_local_linear_range();
      const int i = global_index(it);
      int sum = i < n ? in[i] : 0;
      for (unsigned distance = 1; distance < lanes; distance *= 2) {
        const int later = sycl::shift_group_left(warp, sum, distance);
        if (lane + distance < lanes) sum += later;
      }
      if (lane == 0) partial[warp.get_group_linear_id()] = sum;
      sycl::group_barrier(it.get_group());
      if (local_index(it) == 0) {
        int total = 0;
        for (unsigned k = 0; k < warp.get_group_linear_range(); ++k) total += partial[k];
        out[group_index(it)] = total;
      }
    };
    cgh.parallel_for(covering(n, block), kernel);
  });
  return {seconds, sums.to_host() == block_sums(values, block)};
}

/// A softmax with a work-group for each row: three strided loops, and two reductions between them.
inline result softmax(const options& chosen) {
  constexpr int block = 128;
  const int rows = scaled(chosen, 4096), columns = argument(1000);
  const auto values = noise<float>(rows * columns, -8, 8);
  const device_array<float> input{values}, output{values.size()};
  const auto kernel = [=, in = input.data, out = output.data](sycl::nd_item<1> it) {
    const int first = group_index(it) * columns, t = local_index(it);
    float most = std::numeric_limits<float>::lowest(), sum = 0;
    for (int x = t; x < columns; x += block) most = sycl::fmax(most, in[first + x]);
    most = sycl::reduce_over_group(it.get_group(), most, sycl::maximum<float>{});
    for (int x = t; x < columns; x += block) sum += sycl::exp(in[first + x] - most);
    sum = sycl::reduce_over_group(it.get_group(), sum, sycl::plus<float>{});
    for (int x = t; x < columns; x += block) out[first + x] = sycl::exp(in[first + x] - most) / sum;
  };
  const double seconds = time_kernel(chosen, covering(rows * block, block), kernel);
  const auto out = output.to_host();
  const auto row_is_right = [&](size_t row) {
    const auto weight = [&](size_t x) { return std::exp(double{values[row * columns + x]}); };
    double sum = 0;
    for (int x = 0; x < columns; ++x) sum += weight(x);
    return for_all(columns, [&](size_t x) {
      return within(1e-4, out[row * columns + x] * sum / weight(x), 1);
    });
  };
  return {seconds, for_all(rows, row_is_right, sample_step)};
}

template <sycl::memory_scope Scope, sycl::access::address_space Space>
using counter = sycl::atomic_ref<unsigned, sycl::memory_order::relaxed, Scope, Space>;

/// Counts of bytes, by atomics in local memory in a grid-stride loop, and then in global memory.
inline result histogram(const options& chosen) {
  using local_counter =
      counter<sycl::memory_scope::work_group, sycl::access::address_space::local_space>;
  using global_counter =
      counter<sycl::memory_scope::device, sycl::access::address_space::global_space>;
  constexpr int bins = 256, groups = 256;
  const int n = scaled(chosen, 16'000'000);
  const auto values = noise<std::uint8_t>(n, 0, bins);
  const device_array<std::uint8_t> input{values};
  const device_array<unsigned> totals(bins);
  const auto command = [&](sycl::handler& cgh) {
    const sycl::local_accessor<unsigned> counts{bins, cgh};
    const auto kernel = [=, in = input.data, out = totals.data](sycl::nd_item<1> it) {
      const int t = local_index(it), stride = static_cast<int>(it.get_global_range(0));
      counts[t] = 0;
      sycl::group_barrier(it.get_group());
      for (int i = global_index(it); i < n; i += stride) local_counter{counts[in[i]]}.fetch_add(1);
      sycl::group_barrier(it.get_group());
      global_counter{out[t]}.fetch_add(counts[t]);
    };
    cgh.parallel_for(covering(groups * bins, bins), kernel);
  };
  const double seconds = best_time(chosen, [&] {
    queue().fill(totals.data, 0U, bins).wait();
    queue().submit(command).wait();
  });
  std::vector<unsigned> expected(bins);
  for (const std::uint8_t value : values) ++expected[value];
  return {seconds, totals.to_host() == expected};
}

} // namespace bench
