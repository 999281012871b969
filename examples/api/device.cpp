// Chooses a device by its aspects or by a score, and asks what it can do.
#include <sycl/sycl.hpp>

#include <cstdio>

int main() {
  const sycl::device chosen{sycl::default_selector_v};
  for (const sycl::platform& platform : sycl::platform::get_platforms())
    for (const sycl::device& device : platform.get_devices())
      if (device == chosen) std::puts("a platform lists the default device");

  const auto bytes = chosen.get_info<sycl::info::device::local_mem_size>();
  if (bytes >= 1024 * sizeof(float)) std::puts("1024 floats fit in a group");

  // The highest score wins, and a negative one rules a device out.
  const sycl::device best{[](const sycl::device& candidate) {
    if (!candidate.has(sycl::aspect::usm_device_allocations)) return -1;
    return candidate.is_gpu() ? 2 : 1;
  }};
  if (best.has(sycl::aspect::usm_device_allocations))
    std::puts("the best device has device USM");

  try {
    const sycl::queue queue{
        sycl::aspect_selector(sycl::aspect::cpu, sycl::aspect::gpu)};
  } catch (const sycl::exception& error) {
    if (error.code() == sycl::errc::runtime)
      std::puts("no device is both a CPU and a GPU");
  }
}
