#pragma once

// The command line and the timing that the SYCL and the CUDA benchmarks share.
//
// usage: PROGRAM [--reps N] [--shrink N | --large] [WORKLOAD]...
// Prints "name seconds": the best of N repetitions (default 5) after one warm-up. --shrink divides
// each problem's size by a power of two, at most 32; --large gives sizes that fill a GPU.
// Exits with 1 if a result is wrong, and with 2 on a usage error.

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <limits>
#include <string>
#include <vector>

namespace bench {

struct options {
  int reps = 5;
  std::size_t shrink = 1;
  bool large = false;

  std::size_t size(std::size_t usual, std::size_t for_gpu) const {
    return large ? for_gpu : usual / shrink;
  }
};

struct result {
  double seconds;
  bool correct;
};

struct workload {
  const char* name;
  std::function<result(const options&)> run;
};

template <class Body>
double best_time(const options& chosen, Body body) {
  using clock = std::chrono::steady_clock;
  body(); // Warm-up: kernel compilation, page faults and data transfer.
  double best = std::numeric_limits<double>::infinity();
  for (int rep = 0; rep < chosen.reps; ++rep) {
    const auto start = clock::now();
    body();
    best = std::min(best, std::chrono::duration<double>(clock::now() - start).count());
  }
  return best;
}

inline int usage(const std::vector<workload>& workloads) {
  std::fputs("options: [--reps N] [--shrink 1|2|4|8|16|32] [--large] [WORKLOAD]...\nworkloads:",
             stderr);
  for (const workload& each : workloads) std::fprintf(stderr, " %s", each.name);
  std::fputs("\n", stderr);
  return 2;
}

/// Runs the workloads that the command line names, or all. Gives the exit status.
inline int run(int argc, char** argv, const std::vector<workload>& workloads) {
  options chosen;
  std::vector<workload> selected;
  for (int i = 1; i < argc; ++i) {
    const std::string word = argv[i];
    const auto named = std::find_if(workloads.begin(), workloads.end(),
                                    [&](const workload& each) { return word == each.name; });
    if (named != workloads.end())
      selected.push_back(*named);
    else if (word == "--reps" && i + 1 < argc)
      chosen.reps = static_cast<int>(std::strtol(argv[++i], nullptr, 10));
    else if (word == "--shrink" && i + 1 < argc)
      chosen.shrink = std::strtoul(argv[++i], nullptr, 10);
    else if (word == "--large")
      chosen.large = true;
    else
      return usage(workloads);
  }
  if (chosen.reps < 1 || chosen.shrink < 1 || 32 % chosen.shrink != 0) return usage(workloads);

  int status = 0;
  for (const workload& each : selected.empty() ? workloads : selected) {
    const result outcome = each.run(chosen);
    if (outcome.correct) {
      std::printf("%s %.6g\n", each.name, outcome.seconds);
    } else {
      std::fprintf(stderr, "%s: wrong result\n", each.name);
      status = 1;
    }
    std::fflush(stdout);
  }
  return status;
}

} // namespace bench
