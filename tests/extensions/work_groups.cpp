// The extensions that concern the work-items and groups of an ND-range kernel.

#include "support/device_compiler.hpp"
#include "support/device_data.hpp"
#include "support/lists.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <new>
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

template <class Group, int D, class Size, sycl::memory_scope Scope>
constexpr bool has_members =
    Group::dimensions == D && Group::fence_scope == Scope &&
    std::is_same_v<typename Group::id_type, sycl::id<D>> &&
    std::is_same_v<typename Group::range_type, sycl::range<D>> &&
    std::is_same_v<typename Group::linear_id_type, Size> &&
    std::is_same_v<typename Group::size_type, Size> && requires(const Group& g) {
      { g.id() } noexcept -> std::same_as<sycl::id<D>>;
      { g.range() } noexcept -> std::same_as<sycl::range<D>>;
      { g.linear_id() } noexcept -> std::same_as<Size>;
      { g.size() } noexcept -> std::same_as<Size>;
    };

template <class Group>
constexpr bool is_given_value = std::copyable<Group> && std::equality_comparable<Group> &&
                                !std::is_default_constructible_v<Group>;

template <class Group>
constexpr bool has_member_item = requires(const Group& g) {
  { khr::get_member_item(g) } noexcept;
};

template <class Group>
constexpr bool has_leader = requires(const Group& g) {
  { khr::leader_of(g) } noexcept;
};

struct point {
  int x = 4, y = 5;
};

} // namespace

TEST_CASE("The work-item queries have their macro", "[clause:khr-work-item-queries-macro]") {
  STATIC_CHECK(SYCL_KHR_WORK_ITEM_QUERIES == 1);
}

TEST_CASE("The group interface has its macro", "[clause:khr-group-interface-macro]") {
  STATIC_CHECK(SYCL_KHR_GROUP_INTERFACE == 1);
}

TEST_CASE("The oneAPI group extensions have their macros",
          "[clause:free-function-queries-macro][clause:group-local-memory-macro]") {
  STATIC_CHECK(SYCL_EXT_ONEAPI_FREE_FUNCTION_QUERIES == 1);
  STATIC_CHECK(SYCL_EXT_ONEAPI_LOCAL_MEMORY == 1);
}

TEST_CASE("Free functions find the calling work-item, before and after a barrier",
          "[clause:khr-this-nd-item][clause:khr-this-group]") {
  check_facts([](nd_item<2> item) {
    const bool before = khr::this_nd_item<2>() == item;
    sycl::group_barrier(khr::this_group<2>());
    const sycl::sub_group lanes = item.get_sub_group();
    return facts(before, khr::this_nd_item<2>().get_global_id() == item.get_global_id(),
                 khr::this_group<2>() == item.get_group(),
                 khr::this_group<2>().get_local_id() == item.get_local_id(),
                 khr::this_sub_group() == lanes,
                 khr::this_sub_group().get_local_id() == lanes.get_local_id());
  });
}

TEST_CASE("The oneAPI functions find the calling work-item too", "[clause:oneapi-this-work-item]") {
  check_facts([](nd_item<2> item) {
    return facts(oneapi::this_work_item::get_nd_item<2>() == item,
                 oneapi::this_work_item::get_work_group<2>() == item.get_group(),
                 oneapi::this_work_item::get_sub_group() == item.get_sub_group());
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
  STATIC_CHECK(std::is_nothrow_convertible_v<sycl::group<2>, khr::work_group<2>>);
  STATIC_CHECK(std::is_nothrow_convertible_v<khr::work_group<2>, sycl::group<2>>);
  STATIC_CHECK(std::is_nothrow_convertible_v<sycl::sub_group, khr::sub_group>);
  STATIC_CHECK(std::is_nothrow_convertible_v<khr::sub_group, sycl::sub_group>);
}

TEST_CASE("The new groups have the same members",
          "[clause:khr-group-types][clause:khr-group-common]") {
  using enum sycl::memory_scope;
  STATIC_CHECK(has_members<khr::work_group<>, 1, std::size_t, work_group>);
  STATIC_CHECK(has_members<khr::work_group<3>, 3, std::size_t, work_group>);
  STATIC_CHECK(has_members<khr::sub_group, 1, std::uint32_t, sub_group>);
  STATIC_CHECK(has_members<khr::member_item<khr::work_group<2>>, 2, std::size_t, work_item>);
  STATIC_CHECK(has_members<khr::member_item<khr::sub_group>, 1, std::uint32_t, work_item>);
  check_facts([](nd_item<2> item) {
    const auto is_linearized = [](auto g) {
      return g.id()[0] < g.range()[0] && g.id()[1] < g.range()[1] &&
             g.linear_id() == g.id()[0] * g.range()[1] + g.id()[1];
    };
    const khr::work_group<2> group = item.get_group();
    return facts(is_linearized(group), is_linearized(khr::get_member_item(group)),
                 group.size() == khr::get_member_item(group).range().size());
  });
}

TEST_CASE("The new groups are values that only the implementation makes",
          "[clause:khr-group-values]") {
  using member = khr::member_item<khr::sub_group>;
  STATIC_CHECK(is_given_value<khr::work_group<2>>);
  STATIC_CHECK(is_given_value<khr::sub_group>);
  STATIC_CHECK(is_given_value<member>);
  STATIC_CHECK_FALSE(std::is_constructible_v<member, khr::sub_group>);

  struct objects {
    khr::work_group<2> group;
    khr::member_item<khr::work_group<2>> member;
  };
  sycl::queue queue;
  auto* const kept = sycl::malloc_device<objects>(6 * 16, queue);
  for (const bool keeps : {true, false})
    check_facts([=](nd_item<2> item) {
      const khr::work_group<2> group = item.get_group();
      const objects own{group, khr::get_member_item(group)};
      const std::size_t i = item.get_global_linear_id();
      if (keeps) {
        new (kept + i) objects{own};
        return facts(true, true, true, true, true);
      }
      const objects &neighbour = kept[i ^ 1], &of_next_group = kept[i ^ 8];
      return facts(own.group == kept[i].group, own.group != of_next_group.group,
                   own.member == kept[i].member, own.member != neighbour.member,
                   own.member != of_next_group.member);
    });
  sycl::free(kept, queue);
}

TEST_CASE("A required size is the largest that a sub-group has",
          "[clause:khr-sub-group-max-size]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  sycl::queue queue;
  if (!support::contains(queue.get_device().get_info<sycl::info::device::sub_group_sizes>(),
                         std::size_t{8}))
    SKIP("the device has no sub-groups of 8");
  support::device_array<std::uint32_t> seen(queue, 16);
  queue.parallel_for(sycl::nd_range<1>{16, 16},
                     [out = seen.data()](nd_item<1> item) [[sycl::reqd_sub_group_size(8)]] {
                       out[item.get_global_id(0)] = khr::sub_group{item.get_sub_group()}.max_size();
                     });
  CHECK(seen.read() == std::vector<std::uint32_t>(16, 8));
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
  using member = khr::member_item<khr::sub_group>;
  STATIC_CHECK((has_member_item<khr::sub_group> && has_member_item<khr::work_group<1>>));
  STATIC_CHECK_FALSE((has_member_item<member> || has_member_item<sycl::group<1>>));
  STATIC_CHECK(
      (has_leader<khr::sub_group> && has_leader<khr::work_group<1>> && has_leader<member>));
  STATIC_CHECK_FALSE(has_leader<sycl::sub_group>);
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
