// The destination of a write-back is declared after the buffer, and so is destroyed before it.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  sycl::buffer<int> values{8};
  // fix: static std::vector<int> result(8);
  std::vector<int> result(8);
  values.set_final_data(result.begin()); // breach
  for (int& each : sycl::host_accessor{values}) each = 7;
  return 0;
}
