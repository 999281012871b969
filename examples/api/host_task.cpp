// A host task prints a buffer after the kernel that writes it.
#include <sycl/sycl.hpp>

#include <cstdio>

int main() {
  sycl::queue queue;
  sycl::buffer<int> squares{sycl::range{4}};

  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor out{squares, cgh, sycl::write_only, sycl::no_init};
    cgh.parallel_for(squares.get_range(), [=](std::size_t i) {
      out[i] = static_cast<int>(i * i); // On the device.
    });
  });
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor in{squares, cgh, sycl::read_only_host_task};
    cgh.host_task([=] { // On the host, once the kernel is complete.
      for (const int value : in) std::printf("%d\n", value);
    });
  });
  queue.wait();
}
