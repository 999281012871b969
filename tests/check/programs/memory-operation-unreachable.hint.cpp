// With REFSYCL_CHECK_DEVICES=2: one device is to prefetch the device memory of another.
#include <sycl/sycl.hpp>

int main() {
  const auto devices = sycl::platform{}.get_devices();
  const sycl::context both{devices};
  // fix: void* data = sycl::malloc_shared(64, devices.front(), both);
  void* data = sycl::malloc_device(64, devices.back(), both);
  sycl::queue q{both, devices.front()};
  q.prefetch(data, 64).wait(); // breach
  sycl::free(data, both);
  return 0;
}
