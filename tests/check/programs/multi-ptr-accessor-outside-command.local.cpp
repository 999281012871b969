// A command group function makes a pointer to local memory, which does not exist yet.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue{}.submit([&](sycl::handler& h) {
    const sycl::local_accessor<int> tile{4, h};
    // fix: [[maybe_unused]] const auto& first = tile;
    const sycl::raw_local_ptr<int> first{tile}; // breach
  });
  return 0;
}
