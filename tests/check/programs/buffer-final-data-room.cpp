// A buffer of eight elements is to write back to a vector of four.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  // fix: std::vector<int> result(8);
  std::vector<int> result(4);
  sycl::buffer<int> values{8};
  values.set_final_data(result.data()); // breach
  for (int& each : sycl::host_accessor{values}) each = 7;
  return 0;
}
