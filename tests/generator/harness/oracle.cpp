#include "oracle.hpp"

#include "coroutines.hpp"
#include "memory.hpp"

#include <map>
#include <set>
#include <stdexcept>

namespace oracle {

struct meeting {
  std::vector<const void*> values; ///< One for each member.
  std::size_t arrived = 0, round = 0;
};

u32 group::get_local_linear_range() const { return members_->values.size(); }

void group::wait() const {
  if (++members_->arrived < members_->values.size()) return wait_for_change(members_->round);
  members_->arrived = 0;
  ++members_->round;
}

const std::vector<const void*>& group::publish(const void* own) const {
  members_->values[member_] = own;
  wait();
  return members_->values;
}

namespace {

using generated::launch_shape;
using generated::placement;

sizes point_in(const sizes& range, std::size_t linear) {
  return {linear / range[2] / range[1], linear / range[2] % range[1], linear % range[2]};
}

work_item member_of(const launch_shape& shape, std::size_t group, std::size_t member) {
  sizes groups{}, id = point_in(shape.local, member);
  for (int axis = 0; axis < 3; ++axis) groups[axis] = shape.global[axis] / shape.local[axis];
  for (int axis = 0; axis < 3; ++axis)
    id[axis] += point_in(groups, group)[axis] * shape.local[axis];
  return {shape, id};
}

/// Any division will do in which sub-groups and their lanes are numbered from 0 with no gap.
void join_sub_groups(std::vector<work_item>& items, const placement* placements,
                     std::map<u32, meeting>& sub_groups) {
  for (work_item& each : items) {
    const auto [id, lane] = placements[each.get_linear_id()];
    sub_groups[id].values.emplace_back();
    each.sub_group = {sub_groups[id], id, lane};
  }
  std::set<std::pair<u32, u32>> taken;
  for (const work_item& each : items) {
    const auto [id, lane] = placements[each.get_linear_id()];
    if (id >= sub_groups.size() || lane >= sub_groups[id].values.size() ||
        !taken.emplace(id, lane).second)
      throw std::runtime_error{"the sub-group ids that the device gave have a gap or a repeat"};
  }
}

std::size_t turn(std::size_t index, std::size_t count, order turns) {
  return turns == order::forward ? index : count - 1 - index;
}

void run_work_group(const generated::trial& kernel, const generated::addresses& global, u32 id,
                    order turns) {
  const std::size_t size = kernel.shape.group_size();
  meeting work_group{std::vector<const void*>(size)};
  std::map<u32, meeting> sub_groups;
  std::vector<work_item> items;
  for (u32 member = 0; member < size; ++member)
    items.emplace_back(member_of(kernel.shape, id, member)).work_group = {work_group, id, member};
  if (kernel.shape.uses_sub_groups)
    join_sub_groups(items, static_cast<placement*>(global[generated::placements]), sub_groups);

  const generated::block tile{2 * size * kernel.column.size}, cells{size * kernel.cell.size},
      links{size * kernel.links_size};
  run_in_turns(size, [&](std::size_t i) {
    kernel.run_item(items[turn(i, size, turns)], global, {tile.data(), cells.data(), links.data()});
  });
}

} // namespace

void run(const generated::trial& kernel, const generated::addresses& global, order turns) {
  const launch_shape& shape = kernel.shape;
  const std::size_t count = shape.items() / std::max<std::size_t>(shape.group_size(), 1);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t index = turn(i, count, turns);
    if (shape.group_size() == 0)
      kernel.run_item({shape, point_in(shape.global, index)}, global, {});
    else
      run_work_group(kernel, global, index, turns);
  }
}

void place_in_runs(const launch_shape& shape, u32 width, placement* placements) {
  for (std::size_t i = 0; i < shape.items(); ++i) {
    const u32 member = i % shape.group_size();
    const work_item item = member_of(shape, i / shape.group_size(), member);
    placements[item.get_linear_id()] = {member / width, member % width};
  }
}

} // namespace oracle
