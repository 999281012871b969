// Prints from a kernel, with manipulators.

#include <sycl/sycl.hpp>

int main() {
  sycl::queue queue;
  queue.submit([&](sycl::handler& cgh) {
    // At most 1024 bytes in all, and 80 between two flushes.
    const sycl::stream out{1024, 80, cgh};
    cgh.single_task([=] {
      out << "hello from a kernel" << sycl::endl;
      out << sycl::hex << 255 << sycl::endl;
      out << 255 << sycl::endl; // The base ended with its statement.
      out << sycl::fixed << sycl::setprecision(2) << 3.14159F << sycl::endl;
      out << sycl::setw(4) << 1 << 20 << 300 << sycl::endl;
    });
  });
  queue.wait();
}
