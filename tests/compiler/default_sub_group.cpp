// Compiled with -fsycl-default-sub-group-size=2, a size that no device picks by itself.

#include "support/device_data.hpp"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>

TEST_CASE("A kernel with no attribute requires the file's default size of sub-groups",
          "[clause:dialect-default-sub-group-size]") {
  sycl::queue queue;
  if (std::ranges::count(queue.get_device().get_info<sycl::info::device::sub_group_sizes>(), 2) ==
      0)
    SKIP("the device has no sub-groups of two");
  support::device_array<std::size_t> seen(queue, 1);
  queue.parallel_for(sycl::nd_range<1>{16, 16}, [to = seen.data()](sycl::nd_item<1> item) {
    if (item.get_global_id(0) == 0) *to = item.get_sub_group().get_max_local_range()[0];
  });
  CHECK(seen.read().front() == 2);
}
