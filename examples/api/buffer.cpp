// A buffer borrows a vector, and writes a kernel's results back to it.
#include <sycl/sycl.hpp>

#include <cstdio>
#include <vector>

int main() {
  std::vector<int> numbers{1, 2, 3, 4};
  sycl::queue queue;
  {
    sycl::buffer data{numbers}; // Leave the vector alone from here on.
    std::printf("%zu elements in %zu bytes\n", data.size(), data.byte_size());

    queue.submit([&](sycl::handler& cgh) {
      const sycl::accessor values{data, cgh, sycl::read_write};
      cgh.parallel_for(data.get_range(),
                       [=](sycl::id<1> i) { values[i] *= values[i]; });
    });
  } // The destructor waits for the kernel, and writes back.

  for (const int number : numbers) std::printf("%d\n", number);
}
