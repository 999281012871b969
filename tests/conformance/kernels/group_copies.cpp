// async_work_group_copy and device_event.

#include "support/device_data.hpp"
#include "support/observations.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <type_traits>
#include <vector>

using sycl::nd_item;
using sycl::nd_range;
using sycl::access::decorated;

namespace {

template <class Copier, class Dest, class Source>
concept copies = requires(const Copier& copier, Dest dest, Source source) {
  { copier.async_work_group_copy(dest, source, 1) } -> std::same_as<sycl::device_event>;
};

template <class Copier, class Dest, class Source>
concept copies_with_stride = requires(const Copier& copier, Dest dest, Source source) {
  { copier.async_work_group_copy(dest, source, 1, 1) } -> std::same_as<sycl::device_event>;
};

/// Whether all four forms take these element types, if `Expected`, or else none does.
template <bool Expected, class Copier, class Dest, class Source>
constexpr bool forms_exist = [] {
  using local_dest = sycl::decorated_local_ptr<Dest>;
  using global_dest = sycl::decorated_global_ptr<Dest>;
  using local_source = sycl::decorated_local_ptr<Source>;
  using global_source = sycl::decorated_global_ptr<Source>;
  return copies<Copier, local_dest, global_source> == Expected &&
         copies<Copier, global_dest, local_source> == Expected &&
         copies_with_stride<Copier, local_dest, global_source> == Expected &&
         copies_with_stride<Copier, global_dest, local_source> == Expected;
}();

/// Takes the elements 0, 1, 2 and 4 of eight through local memory to the places 8, 9, 10 and 12,
/// with the four forms of a `group` or of an `nd_item`.
template <decorated Decorated, bool ByGroup, class T>
std::vector<T> through_local_memory(std::vector<T> values) {
  using enum sycl::access::address_space;
  sycl::queue queue;
  support::device_array<T> memory(queue, values);
  queue.submit([&](sycl::handler& cgh) {
    const sycl::local_accessor<T> tile{4, cgh};
    cgh.parallel_for(nd_range<1>{3, 3}, [=, data = memory.data()](nd_item<1> item) {
      const auto global = [&](int at) {
        return sycl::multi_ptr<T, global_space, Decorated>{
            sycl::address_space_cast<global_space, decorated::yes>(data + at).get_decorated()};
      };
      const auto local = [&](int at) {
        return sycl::multi_ptr<T, local_space, Decorated>{
            (tile.template get_multi_ptr<decorated::yes>() + at).get_decorated()};
      };
      const auto copy_with = [&](const auto& copier) {
        const sycl::device_event head = copier.async_work_group_copy(local(0), global(0), 2);
        copier.wait_for(head, copier.async_work_group_copy(local(2), global(2), 2, 2));
        const sycl::device_event back = copier.async_work_group_copy(global(8), local(0), 2);
        copier.wait_for(back, copier.async_work_group_copy(global(10), local(2), 2, 2));
      };
      if constexpr (ByGroup)
        copy_with(item.get_group());
      else
        copy_with(item);
    });
  });
  return memory.read();
}

template <class T = int>
std::vector<T> before() {
  return {1, 2, 3, 4, 5, 6, 7, 8, 0, 0, 0, 0, 0};
}

template <class T = int>
std::vector<T> after() {
  return {1, 2, 3, 4, 5, 6, 7, 8, 1, 2, 3, 0, 5};
}

} // namespace

TEST_CASE("A work-group copies between global and local memory",
          "[clause:async-copy][clause:async-copy-stride][clause:device-event-wait]") {
  constexpr std::size_t count = 11;
  const auto [in_stride, out_stride] =
      GENERATE(std::array<std::size_t, 2>{1, 1}, std::array<std::size_t, 2>{3, 2});
  sycl::queue queue;
  std::vector input = support::sequence(3 * count, 100);
  sycl::buffer<int> source{input.begin(), input.end()};
  std::vector<int> result(2 * count, -1), expected = result;
  {
    sycl::buffer target{result};
    queue.submit([&, gather = in_stride, scatter = out_stride](sycl::handler& cgh) {
      const sycl::accessor in{source, cgh, sycl::read_only};
      const sycl::accessor out{target, cgh};
      const sycl::local_accessor<int> tile{count, cgh};
      cgh.parallel_for(nd_range<1>{4, 4}, [=](nd_item<1> item) {
        constexpr auto yes = sycl::access::decorated::yes;
        const sycl::group<1> g = item.get_group();
        const auto from = in.get_multi_ptr<yes>();
        const auto local = tile.get_multi_ptr<yes>();
        sycl::device_event arrival = gather == 1
                                         ? item.async_work_group_copy(local, from, count)
                                         : item.async_work_group_copy(local, from, count, gather);
        if (gather == 1)
          arrival.wait();
        else
          item.wait_for(arrival);
        if (g.leader())
          for (std::size_t i = 0; i < count; ++i) tile[i] *= 2;
        sycl::group_barrier(g);
        g.wait_for(g.async_work_group_copy(out.get_multi_ptr<yes>(), local, count, scatter));
      });
    });
  }
  for (std::size_t i = 0; i < count; ++i) expected[i * out_stride] = 2 * input[i * in_stride];
  CHECK(result == expected);
}

TEST_CASE("The work-group of a hierarchical kernel copies every element",
          "[clause:async-copy][clause:device-event-wait]") {
  sycl::queue queue;
  support::device_array<int> memory(queue, {1, 2, 3, 4, 5, 0, 0, 0, 0, 0, 0});
  queue.submit([&](sycl::handler& cgh) {
    const sycl::local_accessor<int> tile{5, cgh};
    cgh.parallel_for_work_group(
        sycl::range{1}, sycl::range{3}, [=, data = memory.data()](sycl::group<1> g) {
          const auto local = tile.get_multi_ptr<decorated::yes>();
          const auto global =
              sycl::address_space_cast<sycl::access::address_space::global_space, decorated::yes>(
                  data);
          g.async_work_group_copy(local, global, 5).wait();
          g.wait_for(g.async_work_group_copy(global + 5, local, 5));
        });
  });
  CHECK(memory.read() == std::vector{1, 2, 3, 4, 5, 1, 2, 3, 4, 5, 0});
}

TEST_CASE("A copy takes scalars and vectors",
          "[clause:async-copy-types][clause:device-event-wait]") {
  CHECK(through_local_memory<decorated::yes, true>(before<char>()) == after<char>());

  std::vector<sycl::int2> pairs;
  for (const int value : before()) pairs.emplace_back(value, -value);
  std::vector<int> lanes;
  for (const sycl::int2& pair : through_local_memory<decorated::yes, false>(pairs))
    lanes.push_back((pair[0] - pair[1]) / 2);
  CHECK(lanes == after());
}

TEST_CASE("The two sides of a copy have one element type", "[clause:async-copy-types]") {
  STATIC_CHECK(forms_exist<true, sycl::group<2>, int, const int>);
  STATIC_CHECK(forms_exist<true, nd_item<2>, sycl::float4, const sycl::float4>);
  STATIC_CHECK(forms_exist<false, sycl::group<2>, int, float>);
  STATIC_CHECK(forms_exist<false, nd_item<2>, int, unsigned>);
}

TEST_CASE("A copy takes legacy pointers", "[clause:async-copy-legacy]") {
  CHECK(through_local_memory<decorated::legacy, true>(before()) == after());
  CHECK(through_local_memory<decorated::legacy, false>(before()) == after());
}

TEST_CASE("Waiting for a device_event throws nothing", "[clause:device-event-class-members]") {
  STATIC_CHECK(noexcept(std::declval<sycl::device_event&>().wait()));
  CHECK_TYPE(void, std::declval<sycl::device_event&>().wait());
}
