// A host accessor's pointer runs past the buffer.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{64};
  const sycl::host_accessor view{values};
  // fix: view.get_pointer()[63] = 7;
  view.get_pointer()[64] = 7; // breach
  return 0;
}
