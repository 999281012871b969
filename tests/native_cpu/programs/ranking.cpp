// Prints what the selectors make of the native CPU device, given the kernels that are linked in.

#include <sycl/device.hpp>
#include <sycl/device_selector.hpp>

#include <cstdio>

int main() {
  const auto devices = sycl::device::get_devices();
  const sycl::device *host = nullptr, *native = nullptr;
  for (const sycl::device& each : devices) {
    if (each.get_backend() == sycl::backend::ext_refsycl_host) host = &each;
    if (each.get_backend() == sycl::backend::ext_oneapi_native_cpu) native = &each;
  }
  const auto rank = [&](const auto& selector) {
    const int lead = selector(*native) - selector(*host);
    return lead > 0 ? "above" : lead < 0 ? "below" : "level";
  };
  if (host == nullptr) return 1;
  if (native == nullptr)
    std::printf("absent");
  else
    std::printf("%s, %s", rank(sycl::default_selector_v), rank(sycl::cpu_selector_v));
}
