#include "backend/group_size.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace refsycl::backend {
namespace {

using sycl::detail::device_properties;

std::size_t groups_for(std::size_t items, std::size_t side) { return (items - 1) / side + 1; }

/// The number of work-items to aim for in one group.
std::size_t group_budget(const extent& items, const device_properties& device) {
  if (device.device_type != sycl::info::device_type::cpu) return 256;
  // A CPU runs a group on one thread: large groups save overhead, but every core needs a few.
  const std::size_t groups = 4 * std::max<std::size_t>(device.max_compute_units, 1);
  return std::clamp<std::size_t>(items[0] * items[1] * items[2] / groups, 1, 4096);
}

/// The longest side up to `limit` whose padding adds at most an eighth to `items`. A side of
/// `simd_width` is kept regardless, since a shorter one would idle the same lanes.
std::size_t longest_side(std::size_t items, std::size_t limit, std::size_t simd_width) {
  std::size_t side = std::bit_floor(limit);
  const auto padding = [&] { return (side - items % side) % side; };
  while (side / 2 >= items || (side > simd_width && padding() > items / 8)) side /= 2;
  return side;
}

[[noreturn]] void refuse(const device_properties& device) {
  throw sycl::exception{sycl::errc::nd_range,
                        "the range needs more work-groups than " + device.name + " can launch"};
}

} // namespace

grid cover_range(const extent& items, const device_properties& device,
                 const kernel_limits& kernel) {
  grid result{items, {1, 1, 1}};
  extent& local = result.local;
  const auto volume = [&] { return local[0] * local[1] * local[2]; };

  // First what the limit on the number of groups demands, then what is left, x first.
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t shortest = groups_for(items[axis], device.max_work_groups[axis]);
    if (shortest > std::bit_floor(device.max_work_item_sizes[axis])) refuse(device);
    local[axis] = std::bit_ceil(shortest);
  }
  if (volume() > kernel.work_group_size) refuse(device);

  const std::size_t budget =
      std::max(volume(), std::min(group_budget(items, device), kernel.work_group_size));
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t room =
        std::min(budget / (volume() / local[axis]), device.max_work_item_sizes[axis]);
    const std::size_t simd_width =
        axis == 0 ? std::max<std::size_t>(kernel.preferred_work_group_size_multiple, 1) : 1;
    local[axis] = std::max(local[axis], longest_side(items[axis], room, simd_width));

    const std::size_t groups = groups_for(items[axis], local[axis]);
    if (groups > std::numeric_limits<std::size_t>::max() / local[axis]) refuse(device);
    result.global[axis] = groups * local[axis];
  }
  return result;
}

grid cover(const launch& work, const device_properties& device, const kernel_limits& kernel) {
  if (work.local[0] == 0) return cover_range(work.global, device, kernel);
  grid result{work.global, work.local};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::size_t groups = groups_for(work.global[axis], work.local[axis]);
    if (groups > device.max_work_groups[axis] ||
        __builtin_mul_overflow(groups, work.local[axis], &result.global[axis]))
      refuse(device);
  }
  return result;
}

} // namespace refsycl::backend
