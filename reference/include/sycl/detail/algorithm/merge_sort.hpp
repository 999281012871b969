#pragma once

// A parallel merge sort. Each work-item first sorts one tile; then, in every merge pass, it finds
// by bisection which elements belong in its tile of the output and merges just those.

#include <sycl/detail/algorithm/algorithm_steps.hpp>

#include <cstddef>
#include <iterator>

namespace sycl::detail::algorithms {

inline constexpr std::size_t sort_tile = 32;

template <typename T, typename Data, typename Compare>
void insertion_sort(const Data& data, chunk tile, const Compare& less) {
  for (std::size_t next = tile.begin + 1; next < tile.end; ++next) {
    const T value = data[next];
    REFSYCL_EXPECT(!less(value, value) &&
                       !(less(value, data[next - 1]) && less(data[next - 1], value)),
                   clause{"algorithm-sort-ordering"}, "the comparison of a sort is not strict");
    std::size_t hole = next;
    // @clause{algorithm-sort}
    for (; hole > tile.begin && less(value, data[hole - 1]); --hole) data[hole] = data[hole - 1];
    data[hole] = value;
  }
}

/// How many of the first `taken` elements of the merge of two sorted runs come from the left one.
/// @clause{algorithm-sort}
template <typename Data, typename Compare>
std::size_t taken_from_left(const Data& data, chunk left, std::size_t right_end, std::size_t taken,
                            const Compare& less) {
  const std::size_t left_size = left.end - left.begin, right_size = right_end - left.end;
  std::size_t low = taken > right_size ? taken - right_size : 0;
  std::size_t high = taken < left_size ? taken : left_size;
  while (low < high) {
    const std::size_t middle = low + (high - low) / 2;
    if (less(data[left.end + taken - middle - 1], data[left.begin + middle]))
      high = middle;
    else
      low = middle + 1;
  }
  return low;
}

/// Merges each pair of sorted runs of `width` elements. A run without a partner is copied.
template <typename From, typename To, typename Compare>
void merge_runs(algorithm_steps& steps, const From& from, const To& to, std::size_t count,
                std::size_t width, Compare less) {
  steps.run(chunk::count(sort_tile, count), [&](const slices& memory) {
    return [=, in = memory.read(from, count), out = memory.write(to, count)](std::size_t index) {
      const chunk tile(index, sort_tile, count);
      const std::size_t pair = tile.begin / (2 * width);
      const chunk left(2 * pair, width, count);
      const std::size_t right_end = chunk(pair, 2 * width, count).end;
      const std::size_t taken = tile.begin - left.begin;
      const std::size_t from_left = taken_from_left(in, left, right_end, taken, less);

      std::size_t l = left.begin + from_left, r = left.end + taken - from_left;
      for (std::size_t i = tile.begin; i < tile.end; ++i) {
        // One read at a chosen index would crash Intel's compiler for GPUs.
        // @clause{algorithm-sort}
        if (l == left.end || (r < right_end && less(in[r], in[l])))
          out[i] = in[r++];
        else
          out[i] = in[l++];
      }
    };
  });
}

// @clause{algorithm-sort}
template <typename Position, typename Compare>
void merge_sort(algorithm_steps& steps, const Position& first, std::size_t count, Compare less) {
  using element = std::iter_value_t<Position>;
  steps.run(chunk::count(sort_tile, count), [&](const slices& memory) {
    return [=, data = memory.write(first, count)](std::size_t index) {
      insertion_sort<element>(data, chunk(index, sort_tile, count), less);
    };
  });
  // The passes come in pairs, so that the result ends where it began.
  const auto spare = temporary<element>(count);
  for (std::size_t width = sort_tile; width < count; width *= 4) {
    merge_runs(steps, first, spare, count, width, less);
    merge_runs(steps, spare, first, count, 2 * width, less);
  }
}

} // namespace sycl::detail::algorithms
