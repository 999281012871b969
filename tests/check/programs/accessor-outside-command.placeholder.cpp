// The host takes a placeholder for a host accessor.
#include <sycl/sycl.hpp>

int main() {
  sycl::buffer<int> values{1};
  // fix: const sycl::host_accessor view{values};
  const sycl::accessor view{values};
  view[0] = 7; // breach
  return 0;
}
