// The extensions that concern the work-items and groups of an ND-range kernel.

#include "support/device_data.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <cstddef>
#include <type_traits>
#include <vector>

using sycl::nd_item;
namespace khr = sycl::khr;
namespace oneapi = sycl::ext::oneapi;

namespace {

template <class... Facts>
std::array<bool, sizeof...(Facts)> facts(Facts... values) {
  return {values...};
}

/// Checks that each fact which `find(item)` lists holds for each work-item of six work-groups.
template <class Find>
void check_facts(Find find) {
  using list = std::invoke_result_t<Find, nd_item<2>>;
  sycl::queue queue;
  support::device_array<list> seen(queue, 6 * 16);
  queue.parallel_for(
      sycl::nd_range<2>{{6, 16}, {2, 8}, {1, 3}},
      [=, out = seen.data()](nd_item<2> item) { out[item.get_global_linear_id()] = find(item); });
  list all_true;
  all_true.fill(true);
  for (const list& found : seen.read()) REQUIRE(found == all_true);
}

struct point {
  int x = 4, y = 5;
};

} // namespace

TEST_CASE("The Khronos group extensions have their macros",
          "[clause:khr-work-item-queries-macro][clause:khr-group-interface-macro]") {
  STATIC_CHECK(SYCL_KHR_WORK_ITEM_QUERIES == 1);
  STATIC_CHECK(SYCL_KHR_GROUP_INTERFACE == 1);
}

TEST_CASE("The oneAPI group extensions have their macros",
          "[clause:free-function-queries-macro][clause:group-local-memory-macro]") {
  STATIC_CHECK(SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES == 1);
  STATIC_CHECK(SYCL_EXT_ONEAPI_LOCAL_MEMORY == 1);
}

TEST_CASE("Free functions find the calling work-item, before and after a barrier",
          "[clause:khr-this-nd-item][clause:khr-this-group][clause:oneapi-this-work-item]") {
  check_facts([](nd_item<2> item) {
    const bool before = khr::this_nd_item<2>() == item;
    sycl::group_barrier(khr::this_group<2>());
    const sycl::sub_group lanes = item.get_sub_group();
    return facts(before, khr::this_nd_item<2>().get_global_id() == item.get_global_id(),
                 khr::this_group<2>() == item.get_group(),
                 khr::this_group<2>().get_local_id() == item.get_local_id(),
                 khr::this_sub_group() == lanes,
                 khr::this_sub_group().get_local_id() == lanes.get_local_id(),
                 oneapi::this_work_item::get_nd_item<2>() == item,
                 oneapi::this_work_item::get_work_group<2>() == item.get_group(),
                 oneapi::this_work_item::get_sub_group() == lanes);
  });
}

TEST_CASE("The new groups describe the same work-items as the old",
          "[clause:khr-work-group][clause:khr-sub-group][clause:khr-group-conversions]") {
  check_facts([](nd_item<2> item) {
    const sycl::group<2> old_group = item.get_group();
    const sycl::sub_group old_lanes = item.get_sub_group();
    const khr::work_group<2> group = old_group;
    const khr::sub_group lanes = old_lanes;
    const sycl::group<2> group_again = group;
    const sycl::sub_group lanes_again = lanes;
    return facts(group.id() == old_group.get_group_id(),
                 group.linear_id() == old_group.get_group_linear_id(),
                 group.range() == sycl::range{3, 2}, group.size() == 16,
                 lanes.id() == old_lanes.get_group_id(),
                 lanes.linear_id() == old_lanes.get_group_linear_id(),
                 lanes.range() == old_lanes.get_group_range(),
                 lanes.size() == old_lanes.get_local_linear_range(),
                 lanes.max_size() == old_lanes.get_max_local_range()[0], group_again == old_group,
                 lanes_again == old_lanes, group == khr::work_group{old_group});
  });
  STATIC_CHECK(khr::work_group<2>::fence_scope == sycl::memory_scope::work_group);
  STATIC_CHECK(std::is_same_v<khr::sub_group::size_type, std::uint32_t>);
}

TEST_CASE("A member item is the caller within a group",
          "[clause:khr-member-item][clause:khr-leader-of]") {
  check_facts([](nd_item<2> item) {
    const khr::work_group<2> group = item.get_group();
    const khr::sub_group lanes = item.get_sub_group();
    const khr::member_item member = khr::get_member_item(group);
    return facts(member.id() == item.get_local_id(),
                 member.linear_id() == item.get_local_linear_id(),
                 member.range() == sycl::range{2, 8}, member.size() == 1,
                 khr::get_member_item(lanes).id() == item.get_sub_group().get_local_id(),
                 khr::leader_of(group) == (item.get_local_linear_id() == 0),
                 khr::leader_of(lanes) == item.get_sub_group().leader(), khr::leader_of(member));
  });
  STATIC_CHECK(khr::member_item<khr::sub_group>::fence_scope == sycl::memory_scope::work_item);
}

TEST_CASE("Group-local objects are made once, shared, and distinct",
          "[clause:group-local-memory-shared][clause:group-local-memory-initialised]"
          "[clause:group-local-memory-for-overwrite]") {
  check_facts([](nd_item<2> item) {
    const sycl::group<2> g = item.get_group();
    const auto own = static_cast<int>(g.get_group_linear_id());
    const auto me = static_cast<int>(g.get_local_linear_id());
    const auto given = oneapi::group_local_memory<point>(g, own, 7);
    const auto defaulted = oneapi::group_local_memory_for_overwrite<point>(g);
    auto& first = *oneapi::group_local_memory<int[16]>(g);
    auto& second = *oneapi::group_local_memory<int[16]>(g);
    const bool zeroed = first[me] == 0;
    first[me] = 100 * own + me;
    second[me] = -1;
    sycl::group_barrier(g);
    return facts(given->x == own, given->y == 7, defaulted->y == 5, zeroed,
                 first[15 - me] == 100 * own + 15 - me);
  });
}
