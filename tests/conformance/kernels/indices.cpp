#include "support/device_data.hpp"
#include "support/observations.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_template_test_macros.hpp>
#include <catch2/catch_test_macros.hpp>

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>
#include <vector>

using sycl::id;
using sycl::range;

namespace {

using pair = std::array<std::size_t, 2>;

template <class Index>
pair parts(const Index& index) {
  return {index[0], index.get(1)};
}

using triple = std::array<std::size_t, 3>;

template <class Index>
triple all_parts(const Index& index) {
  return {index[0], index[1], index.get(2)};
}

template <class T>
constexpr bool by_value = std::copyable<T> && std::equality_comparable<T>;

template <class T>
constexpr bool made_by_the_runtime = !std::is_default_constructible_v<T> && !std::is_aggregate_v<T>;

template <class T>
concept has_offset = requires(const T& item) { item.get_offset(); };

/// Whether an object stays equal to itself when it is copied and moved in each way.
template <class T>
bool survives_copies(const T& original) {
  T copy = original;
  T moved = std::move(copy); // NOLINT(performance-move-const-arg)
  copy = moved;
  moved = std::move(copy); // NOLINT(performance-move-const-arg)
  return moved == original && original == moved && !(moved != original);
}

template <class T>
concept index_never_throws = requires(T index, const T other, std::size_t n) {
  requires noexcept(T{}) && noexcept(T{n, n}) && noexcept(index[0]) && noexcept(other[0]);
  requires noexcept(other.get(0)) && noexcept(other + other) && noexcept(n < other);
  requires noexcept(index *= 2) && noexcept(-other) && noexcept(++index) && noexcept(index--);
};

template <class T>
concept local_queries_never_throw = requires(const T& place) {
  requires noexcept(place.get_local_id()) && noexcept(place.get_local_range());
};

template <class T>
concept global_queries_never_throw = requires(const T& place) {
  requires noexcept(place.get_global_id()) && noexcept(place.get_global_id(0));
  requires noexcept(place.get_global_range()) && noexcept(place.get_global_range(0));
};

template <class T>
concept group_queries_never_throw = requires(const T& g) {
  requires noexcept(g.get_group_id()) && noexcept(g.get_group_range()) && noexcept(g.leader());
  requires noexcept(g.get_group_linear_id()) && noexcept(g.get_group_linear_range());
  requires noexcept(g.get_local_linear_id()) && noexcept(g.get_local_linear_range());
  requires noexcept(g.get_max_local_range());
};

/// Whether argument-dependent lookup finds the operators as free functions.
template <class T>
concept has_friend_operators = requires(T index) {
  operator+(index, index);
  operator<(index, 1);
  operator*=(index, 2);
  operator-(index);
  operator++(index);
  operator--(index, 0);
};

template <class T>
concept has_friend_equality = requires(const T& value) {
  { operator==(value, value) } -> std::same_as<bool>;
  { operator!=(value, value) } -> std::same_as<bool>;
};

} // namespace

TEMPLATE_TEST_CASE("An index holds the components that it was given", "[clause:index-construction]",
                   range<2>, id<2>) {
  CHECK(parts(TestType{}) == pair{0, 0});
  TestType index{3, 5};
  CHECK(parts(index) == pair{3, 5});
  index[1] = 9;
  CHECK(parts(index) == pair{3, 9});
  CHECK_TYPE(std::size_t&, index[0]);
  CHECK_TYPE(std::size_t, std::as_const(index)[0]);
  CHECK_TYPE(std::size_t, index.get(0));
  STATIC_CHECK_FALSE(std::is_constructible_v<TestType, std::size_t>);
  STATIC_CHECK_FALSE(std::is_constructible_v<TestType, std::size_t, std::size_t, std::size_t>);
}

TEST_CASE("An index of one or three dimensions holds its components in order",
          "[clause:index-construction]") {
  CHECK(all_parts(range<3>{3, 5, 7}) == triple{3, 5, 7});
  CHECK(all_parts(id<3>{3, 5, 7}) == triple{3, 5, 7});
  CHECK(all_parts(range<3>{}) == triple{});
  CHECK(all_parts(id<3>{}) == triple{});
  CHECK(pair{range<1>{3}[0], id<1>{5}.get(0)} == pair{3, 5});
  CHECK(pair{range<1>{}[0], id<1>{}.get(0)} == pair{});
}

TEST_CASE("A range converts to the id with its components", "[clause:id-conversions]") {
  const id<1> line = range{3};
  const id<3> box = range{3, 5, 7};
  CHECK(line[0] == 3);
  CHECK(all_parts(box) == triple{3, 5, 7});
}

TEST_CASE("The number of arguments gives the dimensions", "[clause:index-deduction]") {
  STATIC_CHECK(std::is_same_v<decltype(range{1}), range<1>>);
  STATIC_CHECK(std::is_same_v<decltype(range{1, 2, 3}), range<3>>);
  STATIC_CHECK(std::is_same_v<decltype(range{1, 2}), range<2>>);
  STATIC_CHECK(std::is_same_v<decltype(id{1}), id<1>>);
  STATIC_CHECK(std::is_same_v<decltype(id{1, 2}), id<2>>);
  STATIC_CHECK(std::is_same_v<decltype(id{1, 2, 3}), id<3>>);
  STATIC_CHECK(std::is_same_v<id<>, id<1>>);
  STATIC_CHECK(std::is_same_v<range<>, range<1>>);
}

TEST_CASE("An index class tells its dimensions", "[clause:index-dimensions-member]") {
  STATIC_CHECK((range<2>::dimensions == 2 && id<3>::dimensions == 3));
  STATIC_CHECK((sycl::nd_range<3>::dimensions == 3 && sycl::nd_range<>::dimensions == 1));
  STATIC_CHECK((sycl::item<2>::dimensions == 2 && sycl::h_item<3>::dimensions == 3));
  STATIC_CHECK((sycl::nd_item<2>::dimensions == 2 && sycl::nd_item<>::dimensions == 1));
  STATIC_CHECK((sycl::group<3>::dimensions == 3 && sycl::group<>::dimensions == 1));
  STATIC_CHECK(std::is_same_v<sycl::item<>, sycl::item<1, true>>);
  CHECK_TYPE(const int, range<2>::dimensions);
}

TEST_CASE("The members of the index classes are noexcept", "[clause:index-noexcept]") {
  STATIC_CHECK((index_never_throws<range<2>> && index_never_throws<id<2>>));
  STATIC_CHECK(std::is_nothrow_convertible_v<range<2>, id<2>>);
  STATIC_CHECK(std::is_nothrow_convertible_v<sycl::item<1>, std::size_t>);
  STATIC_CHECK(std::is_nothrow_constructible_v<sycl::nd_range<1>, range<1>, range<1>>);
  STATIC_CHECK(noexcept(std::declval<const sycl::nd_range<1>&>().get_group_range()));
  STATIC_CHECK(noexcept(std::declval<const sycl::item<2>&>().get_linear_id()));
  STATIC_CHECK(local_queries_never_throw<sycl::nd_item<2>>);
  STATIC_CHECK(local_queries_never_throw<sycl::h_item<2>>);
  STATIC_CHECK(local_queries_never_throw<sycl::group<2>>);
  STATIC_CHECK(local_queries_never_throw<sycl::sub_group>);
  STATIC_CHECK(global_queries_never_throw<sycl::nd_item<2>>);
  STATIC_CHECK(global_queries_never_throw<sycl::h_item<2>>);
  STATIC_CHECK(group_queries_never_throw<sycl::group<2>>);
  STATIC_CHECK(group_queries_never_throw<sycl::sub_group>);
}

TEST_CASE("A range's size is the product of its components", "[clause:range-size]") {
  CHECK(range{7}.size() == 7);
  CHECK(range{2, 3, 5}.size() == 30);
  CHECK(range{4, 3}.size() == 12);
  CHECK(range{4, 0}.size() == 0);
}

TEMPLATE_TEST_CASE("Operators work on each component", "[clause:index-operators]", range<2>,
                   id<2>) {
  const TestType a{13, 6}, b{2, 4};
  CHECK(parts(a + b) == pair{15, 10});
  CHECK(parts(a - b) == pair{11, 2});
  CHECK(parts(a * b) == pair{26, 24});
  CHECK(parts(a / b) == pair{6, 1});
  CHECK(parts(a % b) == pair{1, 2});
  CHECK(parts(a << b) == pair{52, 96});
  CHECK(parts(a >> b) == pair{3, 0});
  CHECK(parts(a & b) == pair{0, 4});
  CHECK(parts(a | b) == pair{15, 6});
  CHECK(parts(a ^ b) == pair{15, 2});
  CHECK(parts(+a) == pair{13, 6});
  CHECK(parts(-b) == pair{SIZE_MAX - 1, SIZE_MAX - 3});
  CHECK(all_parts(range{13, 6, 9} - range{2, 4, 1}) == triple{11, 2, 8});
  CHECK((id{13} % id{5})[0] == 3);
  STATIC_CHECK(std::is_same_v<decltype(a + b), TestType>);
  STATIC_CHECK(has_friend_operators<TestType>);
}

TEMPLATE_TEST_CASE("An integer operand applies to every component", "[clause:index-scalar-operand]",
                   range<2>, id<2>) {
  const TestType a{13, 6};
  CHECK(parts(a - 2) == pair{11, 4});
  CHECK(parts(20U - a) == pair{7, 14});
  CHECK(parts(short{1} << a) == pair{8192, 64});
  CHECK(parts(a * true) == pair{13, 6});
  CHECK(parts(-64 >> TestType{2, 4}) == pair{SIZE_MAX - 15, SIZE_MAX - 3});
  CHECK(parts(64 >> TestType{2, 4}) == pair{16, 4});
  CHECK(parts(0 >> a) == pair{0, 0});
  CHECK(all_parts(id{13, 6, 9} * 2) == triple{26, 12, 18});
  CHECK(parts(7 < a) == pair{1, 0});
  CHECK(parts(a && 0) == pair{0, 0});
  CHECK(parts(0 || a) == pair{1, 1});
  CHECK(parts(40 / a % 4) == pair{3, 2});
  CHECK(parts(((a & 7) | 8) ^ 1) == pair{12, 15});
  CHECK(parts((a > 6) + 2 * (a <= 6) + 4 * (13 >= a)) == pair{5, 6});
  CHECK_TYPE(TestType, 1 + a);
  CHECK_TYPE(TestType, a < 'a');
}

TEMPLATE_TEST_CASE("Orderings and logical operators give an index of ones and zeros",
                   "[clause:index-comparison]", range<2>, id<2>) {
  const TestType a{3, 0}, b{3, 4};
  CHECK(parts(a < b) == pair{0, 1});
  CHECK(parts(b > a) == pair{0, 1});
  CHECK(parts(b <= a) == pair{1, 0});
  CHECK(parts(a >= 1) == pair{1, 0});
  CHECK(parts(a && b) == pair{1, 0});
  CHECK(parts(a || b) == pair{1, 1});
}

TEMPLATE_TEST_CASE("Assignments and increments change each component",
                   "[clause:index-compound-assignment]", range<2>, id<2>) {
  TestType a{13, 6};
  CHECK(&(a += TestType{1, 2}) == &a);
  CHECK(parts(a) == pair{14, 8});
  CHECK(parts((a *= 3) %= 10) == pair{2, 4});
  CHECK(parts((a <<= 2) ^= 9) == pair{1, 25});
  CHECK(parts(a++) == pair{1, 25});
  CHECK(parts(++a) == pair{3, 27});
  CHECK(parts(a--) == pair{3, 27});
  CHECK(parts(--a) == pair{1, 25});
  CHECK(parts((a |= TestType{8, 2}) -= 1) == pair{8, 26});
  CHECK(parts((a /= TestType{2, 1}) >>= 1) == pair{2, 13});
  CHECK(parts(a &= 6) == pair{2, 4});
  CHECK_TYPE(TestType&, ++a);
  CHECK_TYPE(TestType, a++);
}

TEST_CASE("A one-dimensional id stands for a number", "[clause:id-as-number]") {
  const id i{3};
  const std::size_t number = i;
  const std::array values{10, 11, 12, 13};
  CHECK(number == 3);
  CHECK(values[i] == 13);
  STATIC_CHECK_FALSE(std::is_convertible_v<id<2>, std::size_t>);
  STATIC_CHECK_FALSE(std::is_convertible_v<range<1>, std::size_t>);
}

TEST_CASE("A one-dimensional id mixes with other numbers", "[clause:id-mixed-arithmetic]") {
  enum : std::uint8_t { two = 2 };
  const id i{3};
  CHECK((i == 3 && 4U != i && i != 3.5));
  CHECK(i * 0.5 == 1.5);
  CHECK(7.5 / i - (i + 0.5) == -1);
  CHECK(i - two == 1);
  CHECK((i < 3.5 && two <= i));
  CHECK((i == 3.0 && i != two && !(i == 4)));
  CHECK((i <= 3.0 && i >= 3.0 && !(i < 3.0) && !(i > 3.0) && i > two && 3.5 > i && !(2.5 >= i)));
  CHECK(std::array{i / 2.0, 0.5 + i, 0.5 - i, 0.5 * i} == std::array{1.5, 3.5, -2.5, 1.5});
}

TEST_CASE("An nd_range gives back its parts and counts its groups", "[clause:nd-range-queries]") {
  const sycl::nd_range<2> space{{12, 10}, {4, 5}};
  CHECK(parts(space.get_global_range()) == pair{12, 10});
  CHECK(parts(space.get_local_range()) == pair{4, 5});
  CHECK(parts(space.get_group_range()) == pair{3, 2});
  CHECK(parts(space.get_offset()) == pair{0, 0});
  CHECK(parts(sycl::nd_range<2>{{12, 10}, {4, 5}, {1, 2}}.get_offset()) == pair{1, 2});
  CHECK_NOTHROW(sycl::nd_range<1>{7, 0});
}

TEST_CASE("Index classes are values", "[clause:by-value-copy][clause:by-value-equality]") {
  STATIC_CHECK(by_value<range<3>> && by_value<id<1>> && by_value<sycl::nd_range<2>>);
  STATIC_CHECK(by_value<sycl::item<2>> && by_value<sycl::nd_item<1>> && by_value<sycl::h_item<3>>);
  STATIC_CHECK(by_value<sycl::group<2>> && by_value<sycl::sub_group>);

  const id<3> original{1, 2, 3};
  id<3> copy = original;
  CHECK((copy == original));
  copy[2] = 4;
  CHECK((copy != original));
  CHECK(original[2] == 3);
  for (const id<3> other : {id{9, 2, 3}, id{1, 9, 3}, id{1, 2, 9}})
    CHECK((other != original && !(other == original)));
  CHECK((range{1, 2} == range{1, 2} && range{1, 2} != range{1, 3} && range{1, 2} != range{3, 2}));

  using space = sycl::nd_range<1>;
  CHECK((space{8, 2, 1} == space{8, 2, 1}));
  CHECK((space{8, 2, 1} != space{4, 2, 1}));
  CHECK((space{8, 2, 1} != space{8, 4, 1}));
  CHECK((space{8, 2, 1} != space{8, 2, 0}));
}

TEST_CASE("Index classes are values in a kernel",
          "[clause:by-value-copy][clause:by-value-equality]") {
  sycl::queue queue{sycl::property::queue::in_order{}};
  support::device_array<int> right(queue, 3);
  int* const out = right.data();
  queue.parallel_for(range{1}, [=](sycl::item<1> item) {
    out[0] = survives_copies(item) && survives_copies(item.get_id()) &&
             survives_copies(item.get_range());
  });
  queue.parallel_for(sycl::nd_range<1>{1, 1}, [=](sycl::nd_item<1> item) {
    out[1] = survives_copies(item) && survives_copies(item.get_nd_range()) &&
             survives_copies(item.get_group()) && survives_copies(item.get_sub_group());
  });
  queue.submit([&](sycl::handler& cgh) {
    cgh.parallel_for_work_group(range{1}, range{1}, [=](sycl::group<1> g) {
      g.parallel_for_work_item([&](sycl::h_item<1> item) { out[2] = survives_copies(item); });
      g.parallel_for_work_item(range{2}, [&](sycl::h_item<1> item) {
        if (item.get_logical_local() == item.get_physical_local()) out[2] = 0;
      });
    });
  });
  CHECK(right.read() == std::vector{1, 1, 1});
}

TEST_CASE("The equality operators of the index classes are friends",
          "[clause:by-value-equality-friends]") {
  STATIC_CHECK((has_friend_equality<range<2>> && has_friend_equality<id<2>>));
  STATIC_CHECK((has_friend_equality<sycl::nd_range<2>> && has_friend_equality<sycl::item<2>>));
  STATIC_CHECK((has_friend_equality<sycl::nd_item<2>> && has_friend_equality<sycl::h_item<2>>));
  STATIC_CHECK((has_friend_equality<sycl::group<2>> && has_friend_equality<sycl::sub_group>));
}

TEST_CASE("Only the runtime makes items and groups", "[clause:item-not-constructible]") {
  STATIC_CHECK(made_by_the_runtime<sycl::item<1>>);
  STATIC_CHECK(made_by_the_runtime<sycl::nd_item<2>>);
  STATIC_CHECK(made_by_the_runtime<sycl::h_item<3>>);
  STATIC_CHECK(made_by_the_runtime<sycl::group<1>>);
  STATIC_CHECK(made_by_the_runtime<sycl::sub_group>);
}

TEST_CASE("Indices work in a kernel as on the host",
          "[clause:index-operators][clause:id-conversions]") {
  sycl::queue queue;
  const range<2> sizes{13, 6};
  CHECK(support::on_device(queue, [=] {
          id<2> point = sizes;
          point += (point > 10) + id{2, 4} * 3;
          return parts(point);
        }) == pair{20, 18});
}

TEST_CASE("An id is a point of a range, and subscripts an accessor", "[clause:id-is-point]") {
  sycl::queue queue;
  sycl::buffer<std::size_t, 2> grid{range{2, 3}};
  sycl::buffer<std::size_t, 3> box{range{2, 3, 2}};
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor cells{grid, cgh, sycl::write_only};
    const sycl::accessor cubes{box, cgh, sycl::write_only};
    cgh.parallel_for(range{2, 3}, [=](id<2> point) {
      const std::size_t digits = 10 * point[0] + point[1];
      cells[point] = digits;
      for (std::size_t k = 0; k < 2; ++k) cubes[id{point[0], point[1], k}] = 10 * digits + k;
    });
  });
  CHECK(support::contents(grid) == std::vector<std::size_t>{0, 1, 2, 10, 11, 12});
  CHECK(support::contents(box) ==
        std::vector<std::size_t>{0, 1, 10, 11, 20, 21, 100, 101, 110, 111, 120, 121});
}

TEST_CASE("An item knows its point and its range, in row-major order",
          "[clause:item-queries][clause:index-linear-order][clause:id-conversions]") {
  sycl::queue queue;
  using record = std::array<std::size_t, 7>;
  support::device_array<record> seen(queue, 2 * 3 * 5);
  queue.parallel_for(range{2, 3, 5}, [out = seen.data()](sycl::item<3> item) {
    const id<3> point = item;
    out[item.get_linear_id()] = {
        point[0],          item.get_id(1),        item[2], item.get_range(0), item.get_range()[1],
        item.get_range(2), item.get_id() == point};
  });
  std::vector<record> expected;
  for (std::size_t i = 0; i < 2; ++i)
    for (std::size_t j = 0; j < 3; ++j)
      for (std::size_t k = 0; k < 5; ++k) expected.push_back({i, j, k, 2, 3, 5, 1});
  CHECK(seen.read() == expected);
}

TEST_CASE("An item converts to a number and to an item with an offset",
          "[clause:item-conversions][clause:item-offset]") {
  sycl::queue queue;
  support::device_array<pair> seen(queue, 3, pair{9, 9});
  queue.parallel_for(range{3}, [out = seen.data()](sycl::item<1, false> item) {
    const sycl::item<1, true> with_offset = item;
    const std::size_t number = item;
    out[number] = {with_offset.get_id(0), with_offset.get_offset()[0]};
  });
  CHECK(seen.read() == std::vector<pair>{{0, 0}, {1, 0}, {2, 0}});
  STATIC_CHECK_FALSE(std::is_convertible_v<sycl::item<2>, std::size_t>);
  STATIC_CHECK((has_offset<sycl::item<2, true>> && !has_offset<sycl::item<2, false>>));
}
