#include <sycl/sycl.hpp>

#include <array>
#include <cstdio>

int main() {
  std::array<int, 8> squares{};
  sycl::queue queue; // Application scope: this code runs on the host.
  {
    sycl::buffer buffer{squares};
    queue.submit([&](sycl::handler& cgh) { // Command group scope: on the host, at once.
      const sycl::accessor out{buffer, cgh, sycl::write_only};
      cgh.parallel_for(squares.size(), [=](std::size_t i) { // Kernel scope: on the device, later.
        out[i] = static_cast<int>(i * i);
      });
    });
  } // The buffer waits for the kernel, and leaves its contents in the array.
  std::printf("%d\n", squares[7]);
  return squares[7] == 49 ? 0 : 1;
}
