#pragma once

// The six problems of the benchmark: their sizes, their inputs, and the checks of their results.

#include "harness.hpp"

#include <cmath>
#include <cstddef>

namespace bench {

using std::size_t;

inline constexpr size_t mebi = size_t{1} << 20;

/// The values 0, 1, ... up to `period` - 1, over and over.
template <class T>
std::vector<T> sawtooth(size_t n, unsigned period) {
  std::vector<T> values(n);
  unsigned next = 0;
  for (T& value : values) {
    value = static_cast<T>(next);
    if (++next == period) next = 0;
  }
  return values;
}

template <class Predicate>
bool for_all(size_t n, Predicate holds, size_t step = 1) {
  for (size_t i = 0; i < n; i += step)
    if (!holds(i)) return false;
  return true;
}

/// A large problem of more than linear cost is checked at every 61st row or body.
inline size_t sampling(const options& chosen) { return chosen.large ? 61 : 1; }

/// Memory bandwidth: a = b + 3c.
struct triad_problem {
  explicit triad_problem(const options& chosen) : n(chosen.size(32 * mebi, 256 * mebi)) {}

  std::vector<float> b() const { return sawtooth<float>(n, 1021); }
  std::vector<float> c() const { return sawtooth<float>(n, 7); }
  bool solved_by(const std::vector<float>& a) const {
    return for_all(n, [&](size_t i) { return a[i] == static_cast<float>(i % 1021 + 3 * (i % 7)); });
  }

  size_t n;
};

/// A reduction over pairs. Integers keep the sum exact in any order.
struct dot_problem {
  explicit dot_problem(const options& chosen) : n(chosen.size(32 * mebi, 256 * mebi)) {}

  std::vector<int> a() const { return sawtooth<int>(n, 5); }
  std::vector<int> b() const { return sawtooth<int>(n, 7); }
  bool solved_by(int sum) const {
    for (size_t i = 0; i < n; ++i) sum -= static_cast<int>(i % 5 * (i % 7));
    return sum == 0;
  }

  size_t n;
};

/// Barriers and local memory: a product of n x n matrices, in tiles.
struct matmul_problem {
  static constexpr size_t tile = 16;

  explicit matmul_problem(const options& chosen)
      : n(chosen.size(512, 4096)), step(sampling(chosen)) {}

  std::vector<float> a() const { return sawtooth<float>(n * n, 5); }
  std::vector<float> b() const { return sawtooth<float>(n * n, 7); }
  bool solved_by(const std::vector<float>& c) const {
    const auto lhs = a(), rhs = b();
    const auto row_is_right = [&](size_t row) {
      std::vector<float> expected(n);
      for (size_t k = 0; k < n; ++k)
        for (size_t col = 0; col < n; ++col) expected[col] += lhs[row * n + k] * rhs[k * n + col];
      return std::equal(expected.begin(), expected.end(), &c[row * n]);
    };
    return for_all(n, row_is_right, step);
  }

  size_t n, step;
};

/// Arithmetic: the all-pairs acceleration of n bodies, stored as x, y and z planes.
struct nbody_problem {
  static constexpr float softening = 0.01F;

  explicit nbody_problem(const options& chosen)
      : n(chosen.size(8192, 131072)), step(sampling(chosen)) {}

  std::vector<float> positions() const {
    std::vector<float> p(3 * n);
    for (size_t i = 0; i < p.size(); ++i)
      p[i] = static_cast<float>(i * i * 2654435761U % 10007) / 10007;
    return p;
  }
  bool solved_by(const std::vector<float>& out) const {
    const auto p = positions();
    const auto body_is_right = [&](size_t i) {
      double expected[3] = {};
      for (size_t j = 0; j < n; ++j) {
        const double d[3] = {p[j] - p[i], p[n + j] - p[n + i], p[2 * n + j] - p[2 * n + i]};
        const double r2 = d[0] * d[0] + d[1] * d[1] + d[2] * d[2] + softening,
                     weight = 1 / (r2 * std::sqrt(r2));
        for (int axis = 0; axis < 3; ++axis) expected[axis] += d[axis] * weight;
      }
      return for_all(3, [&](size_t axis) {
        return std::abs(out[axis * n + i] - expected[axis]) < 1e-4 * static_cast<double>(n);
      });
    };
    return for_all(n, body_is_right, step);
  }

  size_t n, step;
};

/// Two-dimensional indices: one four-neighbour sweep over an n x n grid.
struct stencil_problem {
  /// The grid's side is a power of two, plus `extra`. All but its border is computed.
  explicit stencil_problem(const options& chosen, size_t extra = 0)
      : n(chosen.size(4096, 16384) + extra), inner(n - 2) {}

  std::vector<float> grid() const { return sawtooth<float>(n * n, 251); }
  bool solved_by(const float* out) const {
    return for_all(inner * inner, [&](size_t i) {
      const size_t at = (i / inner + 1) * n + i % inner + 1;
      return out[i] == 0.25F * static_cast<float>((at - n) % 251 + (at + n) % 251 + (at - 1) % 251 +
                                                  (at + 1) % 251);
    });
  }

  size_t n, inner;
};

/// Group algorithms: an inclusive scan and a reduction in each work-group.
struct scan_problem {
  static constexpr size_t group_size = 256;

  explicit scan_problem(const options& chosen) : n(chosen.size(4 * mebi, 128 * mebi)) {}

  std::vector<int> input() const { return sawtooth<int>(n, 13); }
  bool solved_by(const std::vector<int>& prefix, const std::vector<int>& totals) const {
    std::vector<int> sums(n / group_size);
    const auto prefix_is_right = [&](size_t i) {
      sums[i / group_size] += static_cast<int>(i % 13);
      return prefix[i] == sums[i / group_size];
    };
    return for_all(n, prefix_is_right) && totals == sums;
  }

  size_t n;
};

} // namespace bench
