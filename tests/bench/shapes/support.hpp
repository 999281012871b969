#pragma once

// The inputs, launches and comparisons that the workloads of shapes.cpp share.

#include "../device_array.hpp"
#include "../problems.hpp"

#include <cstdint>
#include <random>

namespace bench {

/// A costly result is checked at every 61st element, which visits every lane of a vector.
inline constexpr size_t sample_step = 61;

/// A problem's size along the dimension that --shrink divides and --large multiplies.
inline int scaled(const options& chosen, size_t usual) {
  return static_cast<int>(chosen.size(usual, 8 * usual));
}

/// A size that a kernel receives as an argument, where a constant would be folded into its code.
inline int argument(int size) { return size; }

/// Pseudo-random values from `low` up to `high`, which depend only on the arguments.
template <class T>
std::vector<T> noise(size_t n, double low, double high, unsigned seed = 1) {
  std::minstd_rand next{seed};
  const double scale = (high - low) / std::minstd_rand::modulus;
  std::vector<T> values(n);
  for (T& value : values) value = static_cast<T>(low + scale * static_cast<double>(next()));
  return values;
}

inline bool within(double tolerance, double actual, double expected) {
  return std::abs(actual - expected) <= tolerance;
}

inline size_t groups_for(size_t n, size_t local) { return (n + local - 1) / local; }

/// The fewest work-groups of size `local` that cover `n` work-items.
inline sycl::nd_range<1> covering(size_t n, size_t local) {
  return {groups_for(n, local) * local, local};
}

/// The fewest work-groups of size `local` that cover a grid.
inline sycl::nd_range<2> covering(size_t rows, size_t columns, sycl::range<2> local) {
  return {{groups_for(rows, local[0]) * local[0], groups_for(columns, local[1]) * local[1]}, local};
}

/// The indices of a work-item as `int`, in the dimension that varies fastest unless one is given.
template <int D>
int global_index(const sycl::nd_item<D>& it, int dimension = D - 1) {
  return static_cast<int>(it.get_global_id(dimension));
}

template <int D>
int local_index(const sycl::nd_item<D>& it, int dimension = D - 1) {
  return static_cast<int>(it.get_local_id(dimension));
}

template <int D>
int group_index(const sycl::nd_item<D>& it, int dimension = D - 1) {
  return static_cast<int>(it.get_group(dimension));
}

template <class Command>
double time_command(const options& chosen, const Command& command) {
  return best_time(chosen, [&] { queue().submit(command).wait(); });
}

template <int D, class Kernel>
double time_kernel(const options& chosen, sycl::nd_range<D> space, const Kernel& kernel) {
  return best_time(chosen, [&] { queue().parallel_for(space, kernel).wait(); });
}

} // namespace bench
