// With REFSYCL_CHECK_DEVICES=2: one device is to copy into the device memory of another.
#include <sycl/sycl.hpp>

int main() {
  const auto devices = sycl::platform{}.get_devices();
  const sycl::context both{devices};
  int* data = sycl::malloc_device<int>(1, devices.back(), both);
  // fix: sycl::queue q{both, devices.back()};
  sycl::queue q{both, devices.front()};
  const int value = 7;
  q.copy(&value, data, 1).wait(); // breach
  sycl::free(data, both);
  return 0;
}
