// A pointer is kept after its host accessor is gone.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue q;
  sycl::buffer<int> values{64};
  // fix: const sycl::host_accessor view{values}; int* first = view.get_pointer();
  int* first = sycl::host_accessor{values}.get_pointer();
  *first = 7; // breach
  return 0;
}
