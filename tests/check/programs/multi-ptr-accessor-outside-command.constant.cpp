// A command group function makes a pointer from a deprecated accessor to constant memory.
#include <sycl/sycl.hpp>

int main() {
  int value = 7;
  sycl::buffer<int> values{&value, 1};
  sycl::queue{}.submit([&](sycl::handler& h) {
    const auto in = values.get_access<sycl::access_mode::read, sycl::target::constant_buffer>(h);
    // fix: [[maybe_unused]] const auto& first = in;
    const sycl::constant_ptr<const int> first{in}; // breach
  });
  return 0;
}
