// With REFSYCL_CHECK_DEVICES=2: a kernel writes the device memory of another device.
#include <sycl/sycl.hpp>

int main() {
  const auto devices = sycl::platform{}.get_devices();
  const sycl::context both{devices};
  sycl::queue q{both, devices.front()};
  // fix: int* data = sycl::malloc_device<int>(64, devices.front(), both);
  int* data = sycl::malloc_device<int>(64, devices.back(), both);
  q.single_task([=] {
    *data = 7; // breach
  });
  q.wait();
  sycl::free(data, both);
  return 0;
}
