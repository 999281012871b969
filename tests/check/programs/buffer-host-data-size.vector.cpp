// A buffer has one row more than the vector that it is constructed from.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  std::vector<int> cells(12);
  // fix: const sycl::buffer<int, 2> grid{cells.data(), sycl::range{3, 4}};
  const sycl::buffer<int, 2> grid{cells.data(), sycl::range{4, 4}}; // breach
  return 0;
}
