// A command group states what its kernel needs: an event and a buffer.
#include <sycl/sycl.hpp>

#include <cstdio>

int main() {
  sycl::queue queue;
  sycl::buffer<int> multiples{sycl::range{4}};
  int* const factor = sycl::malloc_device<int>(1, queue);
  const sycl::event filled = queue.fill(factor, 7, 1);

  queue.submit([&](sycl::handler& cgh) {
    cgh.depends_on(filled); // A USM pointer orders nothing by itself.
    const sycl::accessor out{multiples, cgh, sycl::write_only, sycl::no_init};
    cgh.parallel_for(multiples.get_range(), [=](std::size_t i) {
      out[i] = *factor * static_cast<int>(i + 1);
    });
  });

  const sycl::host_accessor result{multiples, sycl::read_only}; // Waits.
  for (const int value : result) std::printf("%d\n", value);
  sycl::free(factor, queue);
}
