// A context is made for all the devices of the machine.
#include <sycl/sycl.hpp>

int main() {
  // fix: const auto devices = sycl::platform{}.get_devices();
  const auto devices = sycl::device::get_devices();
  const sycl::context everything{devices}; // breach
  return 0;
}
