// Accessors order two kernels, and a host accessor waits for their result.
#include <sycl/sycl.hpp>

#include <cstdio>

int main() {
  sycl::queue queue;
  sycl::buffer<int, 2> grid{sycl::range{3, 4}};

  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor all{grid, cgh, sycl::write_only, sycl::no_init};
    cgh.parallel_for(all.get_range(), [=](sycl::item<2> item) {
      all[item.get_id()] = static_cast<int>(item.get_linear_id());
    });
  });

  // Two rows and two columns, from row 1 and column 2 on.
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor corner{grid, cgh, sycl::range{2, 2}, sycl::id{1, 2}};
    cgh.parallel_for(corner.get_range(),
                     [=](sycl::id<2> i) { corner[i] = -corner[i]; });
  });

  const sycl::host_accessor result{grid, sycl::read_only};
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 4; ++column)
      std::printf("%4d", result[row][column]);
    std::printf("\n");
  }
}
