#pragma once

// The data, the timing and the check that the SYCL and the CUDA triad share.

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdio>
#include <vector>

namespace triad {

inline constexpr std::size_t count = std::size_t{1} << 27; ///< 1 GiB of doubles in each array.
inline constexpr std::size_t bytes = count * sizeof(double);
inline constexpr double scalar = 3;

/// The values 0, 1, ... up to `period` - 1, over and over.
inline std::vector<double> sawtooth(std::size_t period) {
  std::vector<double> values(count);
  for (std::size_t i = 0; i < count; ++i) values[i] = static_cast<double>(i % period);
  return values;
}

/// Gigabytes per second by the host's clock, in the best of ten batches of 100 launches.
template <class Launch, class Wait>
double measure(Launch launch, Wait wait) {
  using clock = std::chrono::steady_clock;
  constexpr int launches = 100;
  double best = 0;
  for (int batch = 0; batch < 10; ++batch) {
    const auto start = clock::now();
    for (int i = 0; i < launches; ++i) launch();
    wait();
    const std::chrono::duration<double> time = clock::now() - start;
    best = std::max(best, 3e-9 * bytes * launches / time.count());
  }
  return best;
}

/// Prints the figure if `a` is `b + scalar * c`. Returns the exit status.
inline int report(const char* name, double figure, const std::vector<double>& a,
                  const std::vector<double>& b, const std::vector<double>& c) {
  for (std::size_t i = 0; i < count; ++i) {
    if (a[i] != b[i] + scalar * c[i]) {
      std::fprintf(stderr, "%s: wrong result at %zu\n", name, i);
      return 1;
    }
  }
  std::printf("%s %.1f GB/s\n", name, figure);
  return 0;
}

} // namespace triad
