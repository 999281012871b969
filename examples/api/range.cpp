// Fills a table with a kernel that runs once for each point of a range.

#include <sycl/sycl.hpp>

#include <cstddef>
#include <cstdio>

int main() {
  const sycl::range size{3, 4}; // 3 rows of 4 columns.
  sycl::queue queue;
  sycl::buffer<std::size_t, 2> table{size};

  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor cells{table, cgh, sycl::write_only, sycl::no_init};
    cgh.parallel_for(size, [=](sycl::item<2> item) {
      const sycl::id<2> point = item.get_id();
      cells[point] = item.get_linear_id();
    });
  });

  const sycl::host_accessor cells{table, sycl::read_only};
  for (std::size_t row = 0; row < size[0]; ++row) {
    for (std::size_t column = 0; column < size[1]; ++column)
      std::printf("%3zu", cells[sycl::id{row, column}]);
    std::printf("\n");
  }

  const sycl::id<2> last = size - 1; // In each dimension.
  std::printf("%zu points, up to {%zu, %zu}\n", size.size(), last[0], last[1]);
}
