// Each work-group reverses its part of an array through local memory.
#include <sycl/sycl.hpp>

#include <array>
#include <cstdio>

int main() {
  constexpr std::size_t group_size = 4;
  const std::array numbers{1, 2, 3, 4, 5, 6, 7, 8};
  sycl::buffer data{numbers.begin(), numbers.end()};

  sycl::queue queue;
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor values{data, cgh, sycl::read_write};
    const sycl::local_accessor<int> tile{sycl::range{group_size}, cgh};
    const sycl::nd_range<1> groups{data.size(), group_size};

    cgh.parallel_for(groups, [=](sycl::nd_item<1> item) {
      const std::size_t own = item.get_local_id(0);
      tile[own] = values[item.get_global_id()];
      sycl::group_barrier(item.get_group()); // Now the whole tile is written.
      values[item.get_global_id()] = tile[group_size - 1 - own];
    });
  });

  const sycl::host_accessor result{data, sycl::read_only};
  for (const int number : result) std::printf("%2d", number);
  std::printf("\n");
}
