#include "support/device_data.hpp"
#include "support/errors.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <cstddef>
#include <limits>
#include <span>
#include <type_traits>
#include <vector>

using support::device_array;
using sycl::property::reduction::initialize_to_identity;

namespace {

/// A type with no default constructor, whose operation has no known identity.
struct interval {
  constexpr interval(int from, int to) : low(from), high(to) {}
  int low, high;
};

struct hull {
  interval operator()(const interval& a, const interval& b) const {
    return {a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
  }
};

struct product_mod_101 {
  int operator()(int a, int b) const { return a * b % 101; }
};

struct tagged_sum {
  int operator()(int a, int b) const { return a + b; }
};

template <class Reducer>
concept has_identity = requires(Reducer& reducer) { reducer.identity(); };
template <class Reducer>
concept can_add = requires(Reducer& reducer) { reducer += 1; };
template <class Reducer>
concept can_increment = requires(Reducer& reducer) { ++reducer; };
template <class Variables>
concept reducible = requires(Variables variables) { sycl::reduction(variables, sycl::plus<>{}); };

void add_up(sycl::queue& queue, std::size_t count, int* sum,
            const sycl::property_list& properties) {
  queue.parallel_for(sycl::range{count}, sycl::reduction(sum, sycl::plus<>{}, properties),
                     [](sycl::id<1> i, auto& reducer) { reducer += static_cast<int>(i[0] % 7); });
}

int sum_of_residues(std::size_t count) {
  int sum = 0;
  for (std::size_t i = 0; i < count; ++i) sum += static_cast<int>(i % 7);
  return sum;
}

} // namespace

template <>
struct sycl::known_identity<tagged_sum, int> {
  static constexpr int value = 0;
};
template <>
struct sycl::has_known_identity<tagged_sum, int> : std::true_type {};

TEST_CASE("A reduction combines every work-item's value with the original one",
          "[clause:reduction-result][clause:reduction-empty-range]") {
  const std::size_t count = GENERATE(0, 1, 17, 1000, 100'003);
  sycl::queue queue;
  device_array<int> sum(queue, 1, 1000);
  add_up(queue, count, sum.data(), {});
  CHECK(sum.read()[0] == 1000 + sum_of_residues(count));
}

TEST_CASE("initialize_to_identity leaves the original value out",
          "[clause:reduction-initialize-to-identity][clause:reduction-empty-range]") {
  const std::size_t count = GENERATE(0, 1000);
  sycl::queue queue;
  device_array<int> sum(queue, 1, 1000);
  add_up(queue, count, sum.data(), initialize_to_identity{});
  CHECK(sum.read()[0] == sum_of_residues(count));
}

TEST_CASE("initialize_to_identity is refused when there is no identity",
          "[clause:reduction-initialize-needs-identity]") {
  sycl::queue queue;
  device_array<int> value(queue, 1);
  CHECK_ERRC(invalid, sycl::reduction(value.data(), product_mod_101{}, initialize_to_identity{}));
  CHECK_NOTHROW(sycl::reduction(value.data(), 1, product_mod_101{}, initialize_to_identity{}));
}

TEST_CASE("A reduction over an ND-range takes in every work-group, around a barrier",
          "[clause:reduction-nd-range][clause:reduction-empty-range]") {
  const std::size_t rows = GENERATE(0, 2, 6, 3000);
  sycl::queue queue;
  device_array<int> sum(queue, 1, 5);
  queue.parallel_for(sycl::nd_range<2>{{rows, 9}, {2, 3}},
                     sycl::reduction(sum.data(), sycl::plus<int>{}),
                     [](sycl::nd_item<2> item, auto& reducer) {
                       ++reducer;
                       sycl::group_barrier(item.get_group());
                       reducer += static_cast<int>(item.get_global_linear_id() % 7);
                     });
  CHECK(sum.read()[0] == 5 + static_cast<int>(rows * 9) + sum_of_residues(rows * 9));
}

TEST_CASE("A reduction needs neither an identity nor a default constructor",
          "[clause:reduction-no-identity][clause:reducer-combine]") {
  const int last = GENERATE(0, 700);
  sycl::queue queue;
  interval result{50, 60};
  {
    sycl::buffer<interval> variable{&result, 1};
    queue.submit([&](sycl::handler& cgh) {
      cgh.parallel_for(sycl::range{20, 50}, sycl::reduction(variable, cgh, hull{}),
                       [=](sycl::item<2> item, auto& reducer) {
                         const auto i = static_cast<int>(item.get_linear_id());
                         if (i >= 40 && i <= last) reducer.combine({i, i}).combine({i, i + 1});
                       });
    });
  }
  CHECK(result.low == (last == 0 ? 50 : 40));
  CHECK(result.high == (last == 0 ? 60 : 701));
}

TEST_CASE("Several reductions of different kinds reach their reducers in order",
          "[clause:reduction-several][clause:reduction-buffer][clause:reduction-given-identity]") {
  sycl::queue queue;
  sycl::buffer<float> largest{1};
  device_array<int> product(queue, 1, 55);
  queue.submit([&](sycl::handler& cgh) {
    cgh.parallel_for(
        sycl::range{99}, sycl::reduction(largest, cgh, sycl::maximum<>{}, initialize_to_identity{}),
        sycl::reduction(product.data(), 1, product_mod_101{}, initialize_to_identity{}),
        [](int i, auto& first, auto& second) {
          first.combine(-1.5F - static_cast<float>(i));
          second.combine(i + 2);
        });
  });
  CHECK(support::contents(largest)[0] == -1.5F);
  CHECK(product.read()[0] == 100); // Wilson's theorem: 100! is -1 modulo 101.
}

TEST_CASE("The buffer of a reduction has one element", "[clause:reduction-buffer-one-element]") {
  sycl::queue queue;
  sycl::buffer<int> pair{2};
  CHECK_ERRC(invalid,
             queue.submit([&](sycl::handler& cgh) { sycl::reduction(pair, cgh, sycl::plus<>{}); }));
  CHECK_ERRC(invalid, queue.submit([&](sycl::handler& cgh) {
    sycl::reduction(pair, cgh, 0, sycl::plus<>{});
  }));
}

TEST_CASE("A span is an array of independent reductions",
          "[clause:reduction-span][clause:span-is-standard]") {
  sycl::queue queue;
  device_array<int> bins(queue, {10, 20, 30, 40, 50});
  queue.parallel_for(sycl::range{1000},
                     sycl::reduction(sycl::span<int, 4>{bins.data(), 4}, sycl::plus<>{}),
                     [](sycl::id<1> i, auto& reducer) { ++reducer[i % 3]; });
  CHECK(bins.read() == std::vector{344, 353, 363, 40, 50});

  STATIC_CHECK(reducible<sycl::span<int, 4>>);
  STATIC_CHECK_FALSE(reducible<sycl::span<int>>);
  STATIC_CHECK(std::is_same_v<sycl::span<int, 4>, std::span<int, 4>>);
  STATIC_CHECK(sycl::dynamic_extent == std::dynamic_extent);
}

TEST_CASE("Each shorthand of a reducer combines with its own operation",
          "[clause:reducer-operators]") {
  sycl::queue queue;
  device_array<unsigned> values(queue, {1, 0xFFF, 0x100, 0});
  unsigned* const v = values.data();
  queue.parallel_for(sycl::range{5}, sycl::reduction(v, sycl::multiplies<>{}),
                     sycl::reduction(v + 1, sycl::bit_and<>{}),
                     sycl::reduction(v + 2, sycl::bit_or<unsigned>{}),
                     sycl::reduction(v + 3, sycl::bit_xor<>{}),
                     [](unsigned i, auto& product, auto& all, auto& any, auto& odd) {
                       static_assert(!can_add<decltype(product)> && !can_increment<decltype(any)>);
                       product *= i + 1;
                       all &= ~(1U << i);
                       any |= 3U << i;
                       odd ^= 3U << i;
                     });
  CHECK(values.read() == std::vector<unsigned>{120, 0xFE0, 0x13F, 0x21});
}

TEST_CASE("A reducer describes its reduction and cannot be copied",
          "[clause:reducer-members][clause:reducer-identity][clause:reducer-not-copyable]") {
  sycl::queue queue;
  device_array<int> variables(queue, 3), facts(queue, 7);
  int* const v = variables.data();
  queue.parallel_for(
      sycl::range{1}, sycl::reduction(sycl::span<int, 1>{v, 1}, sycl::minimum<>{}),
      sycl::reduction(v + 1, 1, product_mod_101{}), sycl::reduction(v + 2, product_mod_101{}),
      [out = facts.data()]<class Array, class Given, class None>(sycl::id<1>, Array& array,
                                                                 Given& given, None&) {
        out[0] = Array::dimensions == 1 && Given::dimensions == 0;
        out[1] = std::is_same_v<typename Array::value_type, int> &&
                 std::is_same_v<typename Array::binary_operation, sycl::minimum<>>;
        out[2] = std::remove_reference_t<decltype(array[0])>::dimensions == 0;
        out[3] = array.identity() == std::numeric_limits<int>::max();
        out[4] = given.identity() == 1;
        out[5] = !has_identity<None>;
        out[6] = !std::is_copy_constructible_v<Given> && !std::is_move_constructible_v<Given> &&
                 !std::is_copy_assignable_v<Given> && !std::is_move_assignable_v<Given>;
      });
  CHECK(facts.read() == std::vector(7, 1));
}

TEST_CASE("The identities of the function objects are known", "[clause:known-identity]") {
  using sycl::has_known_identity_v, sycl::known_identity_v;
  constexpr float infinity = std::numeric_limits<float>::infinity();
  STATIC_CHECK(known_identity_v<sycl::plus<>, float> == 0);
  STATIC_CHECK(known_identity_v<sycl::multiplies<short>, short> == 1);
  STATIC_CHECK(known_identity_v<sycl::bit_and<>, unsigned char> == 0xFF);
  STATIC_CHECK(known_identity_v<sycl::bit_or<>, int> == 0);
  STATIC_CHECK(known_identity_v<sycl::bit_xor<>, int> == 0);
  STATIC_CHECK(known_identity_v<sycl::logical_and<>, bool>);
  STATIC_CHECK_FALSE(known_identity_v<sycl::logical_or<>, bool>);
  STATIC_CHECK(known_identity_v<sycl::minimum<>, short> == 32767);
  STATIC_CHECK(known_identity_v<sycl::maximum<>, short> == -32768);
  STATIC_CHECK(known_identity_v<sycl::minimum<>, float> == infinity);
  STATIC_CHECK(known_identity_v<sycl::maximum<>, float> == -infinity);
  CHECK(static_cast<float>(known_identity_v<sycl::maximum<>, sycl::half>) == -infinity);

  STATIC_CHECK(has_known_identity_v<sycl::plus<>, const int>);
  STATIC_CHECK_FALSE(has_known_identity_v<sycl::bit_or<>, float>);
  STATIC_CHECK_FALSE(has_known_identity_v<sycl::plus<>, interval>);
  STATIC_CHECK_FALSE(has_known_identity_v<product_mod_101, int>);
}

TEST_CASE("A program can make an identity known", "[clause:known-identity-specialised]") {
  sycl::queue queue;
  device_array<int> sum(queue, 1, 99);
  queue.parallel_for(sycl::range{10},
                     sycl::reduction(sum.data(), tagged_sum{}, initialize_to_identity{}),
                     [](int i, auto& reducer) { reducer.combine(i); });
  CHECK(sum.read()[0] == 45);
}
