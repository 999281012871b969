#include "backend/group_size.hpp"

#include <catch2/catch_test_macros.hpp>

#include <bit>
#include <random>

namespace {

using refsycl::backend::cover_range;
using refsycl::backend::extent;

sycl::detail::device_properties gpu() {
  sycl::detail::device_properties device;
  device.device_type = sycl::info::device_type::gpu;
  device.max_compute_units = 132;
  device.max_work_item_sizes = {1024, 1024, 64};
  device.max_work_groups = {0x7fff'ffff, 0xffff, 0xffff};
  return device;
}

sycl::detail::device_properties cpu() {
  sycl::detail::device_properties device;
  device.device_type = sycl::info::device_type::cpu;
  device.max_compute_units = 8;
  device.max_work_item_sizes.fill(4096);
  device.max_work_groups.fill(SIZE_MAX);
  return device;
}

constexpr refsycl::backend::kernel_limits limits{1024, 32, 0, 0};

} // namespace

TEST_CASE("a range of prime length gets full groups on a GPU") {
  const auto [global, local] = cover_range({1'000'003, 1, 1}, gpu(), limits);
  CHECK(local == extent{256, 1, 1});
  CHECK(global == extent{1'000'192, 1, 1});
}

TEST_CASE("short rows leave the rest of a group to the next axis") {
  CHECK(cover_range({4, 4096, 1}, gpu(), limits).local == extent{4, 64, 1});
}

TEST_CASE("a CPU spreads a few work-items over its cores") {
  CHECK(cover_range({8, 1, 1}, cpu(), limits).local == extent{1, 1, 1});
}

TEST_CASE("groups grow along an axis that would need too many of them") {
  CHECK(cover_range({1024, 200'000, 1}, gpu(), limits).local == extent{64, 4, 1});
  CHECK_THROWS_AS(cover_range({1, 1, 0xffff * 64 + 1}, gpu(), limits), sycl::exception);
  CHECK_THROWS_AS(cover_range({SIZE_MAX, 1, 1}, cpu(), limits), sycl::exception);
}

TEST_CASE("any range is covered by the fewest groups of a size within the limits") {
  std::mt19937_64 random{2020}; // NOLINT(bugprone-random-generator-seed): reproducible
  const auto side = [&] { return 1 + random() % (std::size_t{1} << random() % 17); };
  for (int trial = 0; trial < 2000; ++trial) {
    const auto device = trial % 2 == 0 ? gpu() : cpu();
    const extent items{side(), side(), side()};
    const refsycl::backend::kernel_limits kernel{4 + random() % 1021, 1 + random() % 64, 0, 0};
    const auto [global, local] = cover_range(items, device, kernel);
    bool holds = local[0] * local[1] * local[2] <= kernel.work_group_size;
    for (std::size_t axis = 0; axis < 3; ++axis)
      holds = holds && std::has_single_bit(local[axis]) && global[axis] % local[axis] == 0 &&
              global[axis] >= items[axis] && global[axis] - items[axis] < local[axis] &&
              local[axis] <= device.max_work_item_sizes[axis] &&
              global[axis] / local[axis] <= device.max_work_groups[axis];
    CAPTURE(items, global, local);
    REQUIRE(holds);
  }
}
