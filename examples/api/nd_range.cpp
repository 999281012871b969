// Reverses each work-group's part of an array through local memory.

#include <sycl/sycl.hpp>

#include <array>
#include <cstddef>
#include <cstdio>

int main() {
  std::array numbers{1, 2, 3, 4, 5, 6, 7, 8};
  const sycl::nd_range<1> space{8, 4}; // 8 work-items, in groups of 4.
  {
    sycl::queue queue;
    sycl::buffer buffer{numbers};
    queue.submit([&](sycl::handler& cgh) {
      const sycl::accessor data{buffer, cgh};
      const sycl::local_accessor<int> tile{space.get_local_range(), cgh};
      cgh.parallel_for(space, [=](sycl::nd_item<1> item) {
        const sycl::group<1> group = item.get_group();
        const std::size_t own = group.get_local_id(0);
        tile[own] = data[item.get_global_id()];
        sycl::group_barrier(group); // The tile is now complete.
        data[item.get_global_id()] = tile[group.get_local_range(0) - 1 - own];
      });
    });
  }
  std::printf("%zu work-groups:", space.get_group_range().size());
  for (const int number : numbers) std::printf(" %d", number);
  std::printf("\n");
}
