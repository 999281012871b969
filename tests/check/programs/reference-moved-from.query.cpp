// A device is asked for its built-in kernels after it has been moved from.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  std::vector<sycl::device> devices(1), chosen;
  // fix: chosen.push_back(devices[0]);
  chosen.push_back(std::move(devices[0]));
  devices[0].get_info<sycl::info::device::built_in_kernel_ids>(); // breach
  return 0;
}
