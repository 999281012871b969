// An index runs past the end of a row, and so into the next.
#include <sycl/sycl.hpp>

int main() {
  sycl::buffer<int, 2> grid{sycl::range{4, 2}};
  const sycl::host_accessor cells{grid};
  // fix: cells[sycl::id{2, 0}] = 7;
  cells[sycl::id{0, 2}] = 7; // breach
  return 0;
}
