// An accessor is made for a buffer that has been moved from.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  std::vector<sycl::buffer<int>> buffers{sycl::buffer<int>{4}};
  // fix: const sycl::buffer<int> first = buffers[0];
  const sycl::buffer<int> first = std::move(buffers[0]);
  const sycl::host_accessor elements{buffers[0], sycl::write_only}; // breach
  return 0;
}
