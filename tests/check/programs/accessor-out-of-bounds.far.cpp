// A size in bytes is used to index the last element.
#include <sycl/sycl.hpp>

int main() {
  constexpr std::size_t bytes = 16384, count = bytes / sizeof(int);
  sycl::buffer<int> values{count};
  const sycl::host_accessor view{values};
  // fix: view.get_pointer()[count - 1] = 7;
  view.get_pointer()[bytes - 1] = 7; // breach
  return 0;
}
