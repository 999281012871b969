// What [[intel::kernel_args_restrict]] gains on a kernel that sums into memory: build it as it is,
// and with PROMISE defined as that attribute. harness.hpp has the command line.

#include "device_array.hpp"
#include "problems.hpp"

#ifndef PROMISE
#define PROMISE
#endif

namespace {

using namespace bench;

constexpr size_t taps = 32;

void filter(float* out, const float* in, const float* weights, size_t i) {
  out[i] = 0;
  for (size_t tap = 0; tap < taps; ++tap) out[i] += weights[tap] * in[i + tap];
}

result convolve(const options& chosen) {
  const size_t n = chosen.size(4 * mebi, 64 * mebi);
  const auto signal = sawtooth<float>(n + taps, 11), shape = sawtooth<float>(taps, 3);
  const device_array<float> output{n}, input{signal}, weights{shape};
  float* const out = output.data;
  const float *const in = input.data, *const w = weights.data;
  const double seconds = best_time(chosen, [&] {
    queue().parallel_for(n, [=](sycl::id<1> i) PROMISE { filter(out, in, w, i); }).wait();
  });
  std::vector<float> expected(n);
  for (size_t i = 0; i < n; ++i) filter(expected.data(), signal.data(), shape.data(), i);
  return {seconds, output.to_host() == expected};
}

} // namespace

int main(int argc, char** argv) { return run(argc, argv, {{"filter", convolve}}); }
