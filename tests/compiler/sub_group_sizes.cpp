#include "support/device_data.hpp"

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <bit>

namespace {

struct view {
  std::size_t largest, size, counted;
};

view look(sycl::nd_item<1> item) {
  const sycl::sub_group group = item.get_sub_group();
  return {group.get_max_local_range()[0], group.get_local_range()[0],
          sycl::reduce_over_group(group, std::size_t{1}, sycl::plus<>{})};
}

} // namespace

TEST_CASE("A kernel's sub-groups have a size that the device lists",
          "[clause:sub-group-size-listed]") {
  sycl::queue queue;
  const auto listed = queue.get_device().get_info<sycl::info::device::sub_group_sizes>();
  // Libraries divide the work-group by the largest.
  CHECK(std::ranges::max(listed) <= 128);
  CHECK(std::ranges::all_of(listed, [](std::size_t size) { return std::has_single_bit(size); }));
  for (const std::size_t size : {10, 96, 256}) {
    support::device_array<view> seen(queue, size);
    queue.parallel_for(sycl::nd_range<1>{size, size}, [to = seen.data()](sycl::nd_item<1> item) {
      to[item.get_global_id()] = look(item);
    });
    const view last = seen.read().back();
    CAPTURE(size, last.largest);
    CHECK(std::ranges::count(listed, last.largest) == 1);
    CHECK(last.counted == last.size);
  }
}

TEST_CASE("A required size that leaves a short sub-group is honoured or refused",
          "[clause:sub-group-short-last]") {
  sycl::queue queue;
  const auto listed = queue.get_device().get_info<sycl::info::device::sub_group_sizes>();
  if (std::ranges::count(listed, 8) == 0) SKIP("the device has no sub-groups of 8");
  if (queue.get_device().get_info<sycl::info::device::name>().starts_with("RefSYCL software"))
    SKIP("the software driver has no short sub-groups, and Level Zero has no way to say so");
  support::device_array<view> seen(queue, 10);
  try {
    queue.parallel_for(sycl::nd_range<1>{10, 10},
                       [to = seen.data()](sycl::nd_item<1> item) [[sycl::reqd_sub_group_size(8)]] {
                         to[item.get_global_id()] = look(item);
                       });
  } catch (const sycl::exception& error) {
    CHECK(error.code() == sycl::errc::nd_range);
    return;
  }
  const view last = seen.read().back();
  CHECK(last.size == 2);
  CHECK(last.counted == 2);
}
