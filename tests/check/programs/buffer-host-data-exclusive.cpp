// The host changes the array that it has lent to a buffer.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  int lent[4] = {};
  sycl::buffer<int> values{lent, 4};
  // fix: sycl::host_accessor{values}[0] = 7;
  lent[0] = 7; // breach
  const sycl::host_accessor view{values};
  return view[0] == 7 ? 0 : 3;
}
