// usage: PROGRAM [SEED]...
// Compares each of the program's kernels, or those named, with the oracle. The seed is written
// before its kernel runs, so the last line names the kernel that crashed or hung.

#include "oracle.hpp"
#include "subject.hpp"

#include <iostream>

#include <unistd.h>

namespace {

using namespace generated;

constexpr unsigned seconds_for_a_kernel = 120;

std::optional<std::string> fault_of(const trial& kernel) try {
  const memory found{kernel}, expected{kernel};
  run_on_subject(kernel, found);
  if (kernel.shape.uses_sub_groups)
    std::memcpy(expected[placements].data(), found[placements].data(), found[placements].size());
  oracle::run(kernel, expected.on_host(), oracle::order::forward);
  const auto difference = found.difference_from(expected);
  return difference ? "wrong answer: " + *difference : difference;
} catch (const std::exception& error) {
  return std::string{"error: "} + error.what();
}

} // namespace

int main(int count, char** words) {
  const std::vector<trial> trials = all_trials();
  std::vector<std::string> seeds{words + 1, words + count};
  if (seeds.empty())
    for (const trial& each : trials) seeds.push_back(std::to_string(each.seed));

  int status = 0;
  for (const std::string& seed : seeds) {
    std::cout << "seed " << seed << ": " << std::flush;
    alarm(seconds_for_a_kernel);
    const auto kernel = std::ranges::find(
        trials, seed, [](const trial& each) { return std::to_string(each.seed); });
    const auto fault = kernel == trials.end() ? "error: not in this program" : fault_of(*kernel);
    std::cout << fault.value_or("ok") << '\n';
    if (!fault) continue;
    std::cout << "  to repeat it: ./run fuzz " << seed << " 1\n";
    status = 1;
  }
  return status;
}
