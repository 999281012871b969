#include "support/device_compiler.hpp"
#include "support/device_data.hpp"
#include "support/observations.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <new>
#include <set>
#include <type_traits>
#include <vector>

using support::device_array;
using sycl::nd_item;
using sycl::nd_range;

namespace {

/// Checks `describe(item) == expect(row, column)` over 3 x 2 work-groups of 2 x 5 work-items.
template <class Describe, class Expect>
void check_each_item(Describe describe, Expect expect) {
  using record = decltype(expect(0, 0));
  sycl::queue queue;
  device_array<record> seen(queue, 60);
  queue.parallel_for(nd_range<2>{{6, 10}, {2, 5}}, [=, out = seen.data()](nd_item<2> item) {
    out[item.get_global_id(0) * 10 + item.get_global_id(1)] = describe(item);
  });
  std::vector<record> expected;
  expected.reserve(60);
  for (std::size_t i = 0; i < 60; ++i) expected.push_back(expect(i / 10, i % 10));
  CHECK(seen.read() == expected);
}

template <class... Values>
std::array<std::size_t, sizeof...(Values)> numbers(Values... values) {
  return {static_cast<std::size_t>(values)...};
}

struct lane {
  unsigned group, groups, id, size, largest;
  bool leader, consistent;
};

/// What each work-item of one work-group knows of its sub-group.
std::vector<lane> lanes_of(sycl::queue& queue, std::size_t size) {
  device_array<lane> seen(queue, size);
  queue.parallel_for(nd_range<1>{size, size}, [out = seen.data()](nd_item<1> item) {
    const sycl::sub_group g = item.get_sub_group();
    out[item.get_global_id()] = {g.get_group_linear_id(),
                                 g.get_group_linear_range(),
                                 g.get_local_linear_id(),
                                 g.get_local_linear_range(),
                                 static_cast<unsigned>(g.get_max_local_range()[0]),
                                 g.leader(),
                                 g.get_group_id()[0] == g.get_group_linear_id() &&
                                     g.get_group_range()[0] == g.get_group_linear_range() &&
                                     g.get_local_id()[0] == g.get_local_linear_id() &&
                                     g.get_local_range()[0] == g.get_local_linear_range()};
  });
  return seen.read();
}

/// A work-item's objects, which a work-item of a later launch compares with its own.
struct kept_objects {
  nd_item<1> item;
  sycl::group<1> group;
  sycl::sub_group lanes;
};

auto parts_of(const sycl::sub_group& g) {
  return numbers(g.get_group_linear_id(), g.get_group_linear_range(), g.get_local_linear_range(),
                 g.get_max_local_range()[0]);
}

struct keep_among_eight {
  kept_objects* kept;
  [[sycl::reqd_sub_group_size(8)]] void operator()(nd_item<1> item) const {
    if (item.get_global_id(0) == 0)
      new (kept) kept_objects{item, item.get_group(), item.get_sub_group()};
  }
};

struct largest_of_eight {
  std::size_t* largest;
  [[sycl::reqd_sub_group_size(8)]] void operator()(nd_item<1> item) const {
    largest[item.get_global_id(0)] = item.get_sub_group().get_max_local_range()[0];
  }
};

bool has_device_fences(const sycl::device& device) {
  using sycl::info::device::atomic_fence_scope_capabilities;
  using sycl::info::device::atomic_memory_scope_capabilities;
  constexpr auto scope = sycl::memory_scope::device;
  return std::ranges::count(device.get_info<atomic_fence_scope_capabilities>(), scope) != 0 &&
         std::ranges::count(device.get_info<atomic_memory_scope_capabilities>(), scope) != 0;
}

} // namespace

TEST_CASE("An nd_item knows its ids and the kernel's ranges",
          "[clause:nd-item-ids][clause:nd-item-ranges][clause:index-linear-order]") {
  CHECK_TYPE(sycl::id<2>, std::declval<nd_item<2>>().get_local_id());
  CHECK_TYPE(std::size_t, std::declval<nd_item<2>>().get_group(0));
  CHECK_TYPE(std::size_t, std::declval<nd_item<2>>().get_global_linear_id());
  CHECK_TYPE(sycl::range<2>, std::declval<nd_item<2>>().get_group_range());
  CHECK_TYPE(std::size_t, std::declval<nd_item<2>>().get_local_range(0));
  check_each_item(
      [](nd_item<2> it) {
        return numbers(it.get_global_linear_id(), it.get_global_id()[0], it.get_local_id(0),
                       it.get_local_id()[1], it.get_local_linear_id(), it.get_group(0),
                       it.get_group(1), it.get_group_linear_id(), it.get_global_range(0),
                       it.get_global_range()[1], it.get_local_range(0), it.get_local_range()[1],
                       it.get_group_range(0), it.get_group_range()[1],
                       it.get_nd_range() == nd_range<2>{{6, 10}, {2, 5}});
      },
      [](std::size_t y, std::size_t x) {
        return numbers(y * 10 + x, y, y % 2, x % 5, y % 2 * 5 + x % 5, y / 2, x / 5,
                       y / 2 * 2 + x / 5, 6, 10, 2, 5, 3, 2, 1);
      });
}

TEST_CASE("An nd_item leads to its own groups", "[clause:nd-item-groups]") {
  CHECK_TYPE(sycl::group<2>, std::declval<nd_item<2>>().get_group());
  CHECK_TYPE(sycl::sub_group, std::declval<nd_item<2>>().get_sub_group());
  check_each_item(
      [](nd_item<2> it) {
        const sycl::sub_group lanes = it.get_sub_group();
        const std::size_t own = it.get_global_linear_id();
        return numbers(it.get_group().get_group_linear_id(),
                       sycl::select_from_group(lanes, own, lanes.get_local_id()));
      },
      [](std::size_t y, std::size_t x) { return numbers(y / 2 * 2 + x / 5, y * 10 + x); });
}

TEST_CASE("A group knows its place and the caller's place in it",
          "[clause:group-queries][clause:group-local-queries][clause:group-leader]") {
  CHECK_TYPE(sycl::id<2>, std::declval<sycl::group<2>>().get_group_id());
  CHECK_TYPE(std::size_t, std::declval<sycl::group<2>>().get_group_linear_range());
  CHECK_TYPE(sycl::range<2>, std::declval<sycl::group<2>>().get_max_local_range());
  CHECK_TYPE(std::size_t, std::declval<sycl::group<2>>().get_local_linear_id());
  check_each_item(
      [](nd_item<2> it) {
        const sycl::group<2> g = it.get_group();
        return numbers(g.get_group_id(0), g.get_group_id()[1], g[1], g.get_group_linear_id(),
                       g.get_local_id(0), g.get_local_id()[1], g.get_local_linear_id(),
                       g.get_group_range(0), g.get_group_range()[1], g.get_group_linear_range(),
                       g.get_local_range(0), g.get_local_range()[1], g.get_max_local_range()[1],
                       g.get_local_linear_range(), g.leader());
      },
      [](std::size_t y, std::size_t x) {
        return numbers(y / 2, x / 5, x / 5, y / 2 * 2 + x / 5, y % 2, x % 5, y % 2 * 5 + x % 5, 3,
                       2, 6, 2, 5, 5, 10, y % 2 == 0 && x % 5 == 0);
      });
}

TEST_CASE("The members of a group hold equal objects for it", "[clause:group-equality]") {
  check_each_item(
      [](nd_item<2> it) {
        const sycl::group<2> g = it.get_group();
        const sycl::sub_group lanes = it.get_sub_group();
        return numbers(sycl::group_broadcast(g, g) == g,
                       sycl::group_broadcast(lanes, lanes) == lanes);
      },
      [](std::size_t, std::size_t) { return numbers(1, 1); });
}

TEST_CASE("Items and groups that differ in one part are unequal", "[clause:by-value-equality]") {
  struct equalities {
    bool item, group;
  };
  sycl::queue queue;
  auto* const kept = sycl::malloc_device<kept_objects>(1, queue);
  device_array<std::array<bool, 3>> seen(queue, 1);
  const auto compare = [&](nd_range<1> space, std::size_t who, bool keeps = false) {
    queue.parallel_for(space, [=, out = seen.data()](nd_item<1> item) {
      if (item.get_global_linear_id() != who) return;
      const sycl::sub_group lanes = item.get_sub_group();
      if (keeps) new (kept) kept_objects{item, item.get_group(), lanes};
      const auto own = parts_of(lanes), other = parts_of(kept->lanes);
      bool lanes_differ = false;
      for (std::size_t i = 0; i < own.size(); ++i) lanes_differ |= own[i] != other[i];
      *out = {item == kept->item, item.get_group() == kept->group,
              lanes_differ && lanes == kept->lanes};
    });
    const auto [item, group, unlike_lanes_equal] = seen.read()[0];
    CHECK_FALSE(unlike_lanes_equal);
    return equalities{item, group};
  };
  const auto neither = [](equalities found) { return !found.item && !found.group; };

  const equalities same = compare({128, 64}, 0, true);
  CHECK((same.item && same.group));
  CHECK_FALSE(compare({128, 64}, 63).item);
  CHECK_FALSE(compare({128, 64, 1}, 0).item);
  CHECK(neither(compare({128, 64}, 64)));
  CHECK(neither(compare({192, 64}, 0)));
  CHECK(neither(compare({64, 32}, 0)));
  compare({2, 2}, 0, true);
  CHECK(neither(compare({3, 3}, 0)));
  // Where sub-groups are wider by default, these two differ only in their largest size.
  if (std::ranges::count(queue.get_device().get_info<sycl::info::device::sub_group_sizes>(), 8) !=
      0) {
    queue.parallel_for(nd_range<1>{8, 8}, keep_among_eight{kept}).wait();
    compare({8, 8}, 0);
  }
  sycl::free(kept, queue);
}

TEST_CASE("Members of SYCL 1.2.1 are still there", "[clause:group-legacy-members]") {
  sycl::queue queue;
  const device_array<std::size_t> board(queue, 60);
  check_each_item(
      [shared = board.data()](nd_item<2> it) {
        const sycl::group<2> g = it.get_group();
        std::size_t* const row = shared + 10 * g.get_linear_id();
        row[it.get_local_linear_id()] = it.get_local_linear_id();
        it.barrier();
        const std::size_t last = row[9];
        it.barrier(sycl::access::fence_space::local_space);
        return numbers(g.get_id(0), g.get_id()[1], g.get_linear_id(), g.get_global_range(0),
                       g.get_global_range()[1], last);
      },
      [](std::size_t y, std::size_t x) {
        return numbers(y / 2, x / 5, y / 2 * 2 + x / 5, 6, 10, 9);
      });
}

TEST_CASE("Groups describe themselves by their types", "[clause:group-types][clause:is-group]") {
  using group = sycl::group<2>;
  using sycl::sub_group;
  STATIC_CHECK(std::is_same_v<group::id_type, sycl::id<2>>);
  STATIC_CHECK(std::is_same_v<group::range_type, sycl::range<2>>);
  STATIC_CHECK(std::is_same_v<group::linear_id_type, std::size_t>);
  STATIC_CHECK(std::is_same_v<sub_group::id_type, sycl::id<1>>);
  STATIC_CHECK(std::is_same_v<sub_group::range_type, sycl::range<1>>);
  STATIC_CHECK(std::is_same_v<sub_group::linear_id_type, std::uint32_t>);
  STATIC_CHECK((group::dimensions == 2 && sub_group::dimensions == 1));
  STATIC_CHECK(group::fence_scope == sycl::memory_scope::work_group);
  STATIC_CHECK(sub_group::fence_scope == sycl::memory_scope::sub_group);
  STATIC_CHECK((sycl::is_group_v<group> && sycl::is_group_v<sub_group>));
  STATIC_CHECK(std::is_base_of_v<std::true_type, sycl::is_group<group>>);
  STATIC_CHECK(std::is_base_of_v<std::true_type, sycl::is_group<sub_group>>);
  STATIC_CHECK(std::is_base_of_v<std::false_type, sycl::is_group<nd_item<1>>>);
}

TEST_CASE("Sub-groups divide a work-group",
          "[clause:sub-group-ids][clause:sub-group-size][clause:group-leader]") {
  sycl::queue queue;
  const std::vector<lane> lanes = lanes_of(queue, GENERATE(1, 64, 100));
  std::map<unsigned, std::set<unsigned>> members;
  for (const lane& seen : lanes) REQUIRE(members[seen.group].insert(seen.id).second);
  for (const lane& seen : lanes) {
    REQUIRE(seen.groups == members.size());
    REQUIRE(seen.group < seen.groups);
    REQUIRE(seen.size == members[seen.group].size());
    REQUIRE(seen.id < seen.size);
    REQUIRE(seen.size <= seen.largest);
    REQUIRE(seen.largest == lanes[0].largest);
    REQUIRE(seen.leader == (seen.id == 0));
  }
}

TEST_CASE("An attribute chooses the largest size of a sub-group", "[clause:sub-group-size]") {
  SKIP_WITHOUT_DEVICE_COMPILER();
  sycl::queue queue;
  const auto sizes = queue.get_device().get_info<sycl::info::device::sub_group_sizes>();
  if (std::ranges::count(sizes, 8) == 0) SKIP("the device has no sub-groups of 8");
  device_array<std::size_t> largest(queue, 16);
  queue.parallel_for(nd_range<1>{16, 16}, largest_of_eight{largest.data()});
  CHECK(largest.read() == std::vector<std::size_t>(16, 8));
}

TEST_CASE("A sub-group's linear queries are the only components of the others",
          "[clause:sub-group-linear-queries]") {
  sycl::queue queue;
  for (const lane& seen : lanes_of(queue, 100)) REQUIRE(seen.consistent);
  CHECK_TYPE(std::uint32_t, std::declval<sycl::sub_group>().get_group_linear_id());
  CHECK_TYPE(std::uint32_t, std::declval<sycl::sub_group>().get_group_linear_range());
  CHECK_TYPE(std::uint32_t, std::declval<sycl::sub_group>().get_local_linear_id());
  CHECK_TYPE(std::uint32_t, std::declval<sycl::sub_group>().get_local_linear_range());
}

TEST_CASE("A barrier shows each work-item the global writes of the others",
          "[clause:group-barrier]") {
  CHECK_TYPE(void, sycl::group_barrier(std::declval<sycl::group<1>>()));
  sycl::queue queue;
  const std::size_t width = GENERATE(1, 7, 256);
  device_array<std::size_t> written(queue, 3 * width), read(queue, 3 * width);
  queue.parallel_for(nd_range<1>{3 * width, width},
                     [=, shared = written.data(), out = read.data()](nd_item<1> item) {
                       const std::size_t i = item.get_global_id(0);
                       shared[i] = i;
                       sycl::group_barrier(item.get_group(), sycl::memory_scope::work_group);
                       out[i] = shared[i - item.get_local_id(0) + (i + 1) % width];
                     });
  std::vector expected = support::sequence<std::size_t>(3 * width);
  for (std::size_t i = 0; i < expected.size(); ++i) expected[i] = i - i % width + (i + 1) % width;
  CHECK(read.read() == expected);
}

TEST_CASE("A barrier of device scope orders memory for other work-groups",
          "[clause:group-barrier-scope]") {
  using flag = sycl::atomic_ref<int, sycl::memory_order::relaxed, sycl::memory_scope::device>;
  constexpr std::size_t size = 4096;
  sycl::queue queue;
  if (!has_device_fences(queue.get_device())) SKIP("the device has no fence of device scope");
  device_array<int> messages(queue, size), flags(queue, size), stale(queue, size);
  queue.parallel_for(nd_range<1>{size, 4}, [message = messages.data(), sent = flags.data(),
                                            out = stale.data()](nd_item<1> item) {
    const std::size_t self = item.get_global_id(0), other = size - 1 - self;
    message[other] = 42;
    sycl::group_barrier(item.get_group(), sycl::memory_scope::device);
    flag{sent[other]}.store(1);
    const bool arrived = flag{sent[self]}.load() != 0;
    sycl::group_barrier(item.get_group(), sycl::memory_scope::device);
    out[self] = arrived && message[self] != 42;
  });
  CHECK(stale.read() == std::vector<int>(size));
}

TEST_CASE("Barriers hold on every iteration of nested loops",
          "[clause:group-barrier-in-loops][clause:group-barrier][clause:group-barrier-scope]") {
  constexpr std::size_t width = 12, size = 5 * width;
  const unsigned outer = GENERATE(0, 3), inner = outer + 1;
  sycl::queue queue;
  device_array<unsigned> values(queue, support::sequence<unsigned>(size));
  queue.submit([&](sycl::handler& cgh) {
    const sycl::local_accessor<unsigned> ring{width, cgh};
    cgh.parallel_for(nd_range<1>{size, width}, [=, data = values.data()](nd_item<1> item) {
      const auto me = static_cast<unsigned>(item.get_local_id(0));
      unsigned value = data[item.get_global_id()];
      for (unsigned a = 0; a < outer; ++a)
        for (unsigned b = 0; b < inner; ++b) {
          const unsigned kept = me + a * b;
          ring[me] = value;
          sycl::group_barrier(item.get_group());
          value = 3 * ring[(me + 1) % width] + kept;
          sycl::group_barrier(item.get_group());
        }
      data[item.get_global_id()] = value;
    });
  });

  std::vector expected = support::sequence<unsigned>(size);
  for (unsigned a = 0; a < outer; ++a)
    for (unsigned b = 0; b < inner; ++b) {
      const std::vector old = expected;
      for (unsigned i = 0; i < size; ++i)
        expected[i] = 3 * old[i - i % width + (i + 1) % width] + i % width + a * b;
    }
  CHECK(values.read() == expected);
}

TEST_CASE("Each work-group decides for itself whether to reach a barrier",
          "[clause:group-barrier-per-group]") {
  sycl::queue queue;
  device_array<int> values(queue, support::sequence(8));
  queue.parallel_for(nd_range<1>{8, 2}, [data = values.data()](nd_item<1> item) {
    const std::size_t i = item.get_global_id(0);
    if (item.get_group(0) % 2 == 0) return;
    const int other = data[i ^ 1];
    sycl::group_barrier(item.get_group());
    data[i] = other;
  });
  CHECK(values.read() == std::vector{0, 1, 3, 2, 4, 5, 7, 6});
}

TEST_CASE("Each sub-group decides for itself whether to reach a barrier",
          "[clause:group-barrier-per-group]") {
  constexpr std::size_t size = 64;
  sycl::queue queue;
  device_array<unsigned> board(queue, size), right(queue, size);
  queue.parallel_for(nd_range<1>{size, size},
                     [notes = board.data(), out = right.data()](nd_item<1> item) {
                       const sycl::sub_group g = item.get_sub_group();
                       const unsigned own = g.get_group_linear_id();
                       if (own % 2 != 0) {
                         if (g.leader()) notes[own] = 1;
                         sycl::group_barrier(g);
                       }
                       out[item.get_global_id()] = notes[own] == own % 2;
                     });
  CHECK(right.read() == std::vector<unsigned>(size, 1));
}

TEST_CASE("A sub-group barrier orders the sub-group's writes", "[clause:sub-group-barrier]") {
  constexpr std::size_t size = 64;
  sycl::queue queue;
  device_array<unsigned> board(queue, size * size), agreed(queue, size);
  queue.parallel_for(
      nd_range<1>{size, size}, [rows = board.data(), out = agreed.data()](nd_item<1> item) {
        const sycl::sub_group g = item.get_sub_group();
        unsigned* const row = rows + size * g.get_group_linear_id();
        const unsigned next = (g.get_local_linear_id() + 1) % g.get_local_linear_range();
        row[g.get_local_linear_id()] = g.get_local_linear_id() + 1;
        sycl::group_barrier(g);
        out[item.get_global_id()] = row[next] == next + 1;
      });
  CHECK(agreed.read() == std::vector<unsigned>(size, 1));
}

TEST_CASE("a sub-group barrier holds between two branches on one condition",
          "[clause:sub-group-barrier]") {
  constexpr std::size_t size = 64;
  sycl::queue queue;
  device_array<unsigned> board(queue, size), seen(queue, size);
  queue.fill(board.data(), 0U, size).wait();
  queue.parallel_for(nd_range<1>{size, size},
                     [slots = board.data(), out = seen.data()](nd_item<1> item) {
                       const sycl::sub_group g = item.get_sub_group();
                       const bool leads = g.leader();
                       if (leads) slots[g.get_group_linear_id()] = 7;
                       sycl::group_barrier(g);
                       out[item.get_global_id()] = leads ? 7 : slots[g.get_group_linear_id()];
                     });
  CHECK(seen.read() == std::vector<unsigned>(size, 7));
}
