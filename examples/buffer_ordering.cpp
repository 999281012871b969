// Two kernels share a buffer. Their accessors order them, and the buffer writes the result back.
#include <sycl/sycl.hpp>

#include <vector>

int main() {
  std::vector<int> numbers(4);
  sycl::queue queue;
  {
    sycl::buffer data{numbers};
    queue.submit([&](sycl::handler& cgh) {
      const sycl::accessor out{data, cgh, sycl::write_only, sycl::no_init};
      cgh.parallel_for(data.get_range(), [=](sycl::id<1> i) { out[i] = static_cast<int>(i); });
    });
    queue.submit([&](sycl::handler& cgh) {
      const sycl::accessor in_out{data, cgh, sycl::read_write};
      cgh.parallel_for(data.get_range(), [=](sycl::id<1> i) { in_out[i] *= in_out[i]; });
    });
  } // The buffer waits for both kernels here.
  return numbers == std::vector{0, 1, 4, 9} ? 0 : 1;
}
