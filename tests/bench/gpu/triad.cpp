// Build: refsycl-c++ -O2 -fsycl-targets=nvptx64 triad.cpp

#include "triad.hpp"

#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue{sycl::gpu_selector_v, sycl::property::queue::in_order{}};
  const auto host_b = triad::sawtooth(1021), host_c = triad::sawtooth(7);
  std::vector<double> host_a(triad::count);
  auto* const a = sycl::malloc_device<double>(triad::count, queue);
  auto* const b = sycl::malloc_device<double>(triad::count, queue);
  auto* const c = sycl::malloc_device<double>(triad::count, queue);
  queue.copy(host_b.data(), b, triad::count);
  queue.copy(host_c.data(), c, triad::count);

  const auto launch = [&] {
    queue.parallel_for(triad::count, [=](sycl::id<1> i) { a[i] = b[i] + triad::scalar * c[i]; });
  };
  const double figure = triad::measure(launch, [&] { queue.wait_and_throw(); });
  queue.copy(a, host_a.data(), triad::count).wait_and_throw();
  for (double* array : {a, b, c}) sycl::free(array, queue);
  return triad::report("sycl", figure, host_a, host_b, host_c);
}
