#include "support/device_data.hpp"
#include "support/errors.hpp"
#include "support/gate.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <cstddef>
#include <functional>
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

struct tally {
  int count;
};

struct tagged_sum {
  tally operator()(tally a, tally b) const { return {a.count + b.count}; }
};

template <class Variables>
concept reducible = requires(Variables variables) { sycl::reduction(variables, sycl::plus<>{}); };
template <class Variables>
concept reducible_with_identity =
    requires(Variables variables) { sycl::reduction(variables, 0, sycl::plus<>{}); };
template <class Operation, class T>
concept has_identity_member = requires { sycl::known_identity<Operation, T>::value; };

/// Whether the identity is known for each type, with the operation for that type and for `void`.
template <template <class> class Operation, class... Types>
constexpr bool known_for = ((sycl::has_known_identity_v<Operation<Types>, Types> &&
                             sycl::has_known_identity_v<Operation<void>, Types>) &&
                            ...);

void add_up(sycl::queue& queue, std::size_t count, int* sum,
            const sycl::property_list& properties) {
  queue.parallel_for(sycl::range{count}, sycl::reduction(sum, sycl::plus<>{}, properties),
                     [](sycl::id<1> i, auto& reducer) { reducer += static_cast<int>(i[0] % 7); });
}

void count_items(sycl::queue& queue, sycl::nd_range<1> space, int* sum,
                 const sycl::property_list& properties) {
  queue.parallel_for(space, sycl::reduction(sum, sycl::plus<>{}, properties),
                     [](sycl::nd_item<1>, auto& reducer) { ++reducer; });
}

/// Counts in work-groups of two, which is the only size that the kernel allows.
struct count_in_pairs {
  template <class Reducer>
  [[sycl::reqd_work_group_size(2)]] void operator()(sycl::nd_item<1> /*item*/,
                                                    Reducer& reducer) const {
    ++reducer;
  }
};

int sum_of_residues(std::size_t count) {
  int sum = 0;
  for (std::size_t i = 0; i < count; ++i) sum += static_cast<int>(i % 7);
  return sum;
}

} // namespace

template <>
struct sycl::known_identity<tagged_sum, tally> {
  static constexpr tally value{0};
};
template <>
struct sycl::has_known_identity<tagged_sum, tally> : std::true_type {};

TEST_CASE("A reduction combines every work-item's value with the original one",
          "[clause:reduction-result][clause:reduction-order]") {
  const std::size_t count = GENERATE(1, 17, 1000, 100'003);
  sycl::queue queue;
  device_array<int> sum(queue, 1, 1000);
  add_up(queue, count, sum.data(), {});
  CHECK(sum.read()[0] == 1000 + sum_of_residues(count));
}

TEST_CASE("initialize_to_identity leaves the original value out",
          "[clause:reduction-initialize-to-identity][clause:reduction-result]") {
  sycl::queue queue;
  device_array<int> sum(queue, 1, 1000);
  add_up(queue, 1000, sum.data(), initialize_to_identity{});
  CHECK(sum.read()[0] == sum_of_residues(1000));
  STATIC_CHECK(sycl::is_property_v<initialize_to_identity>);
}

TEST_CASE("A reduction over no work-items keeps the original value",
          "[clause:reduction-empty-range]") {
  sycl::queue queue{sycl::property::queue::in_order{}};
  device_array<int> sum(queue, 1, 1000);
  count_items(queue, {0, 2}, sum.data(), {});
  count_items(queue, {0, 0}, sum.data(), {});
  queue.parallel_for(sycl::nd_range<1>{0, 2}, sycl::reduction(sum.data(), sycl::plus<>{}),
                     count_in_pairs{});
  add_up(queue, 0, sum.data(), {});
  CHECK(sum.read()[0] == 1000);
}

TEST_CASE("initialize_to_identity acts on a reduction over no work-items",
          "[clause:reduction-empty-range-identity]") {
  sycl::queue queue;
  device_array<int> sums(queue, 4, 1000);
  add_up(queue, 0, sums.data(), initialize_to_identity{});
  count_items(queue, {0, 2}, sums.data() + 1, initialize_to_identity{});
  count_items(queue, {0, 0}, sums.data() + 2, initialize_to_identity{});
  count_items(queue, {6, 2}, sums.data() + 3, initialize_to_identity{});
  CHECK(sums.read() == std::vector{0, 0, 0, 6});
}

TEST_CASE("initialize_to_identity is refused when there is no identity",
          "[clause:reduction-initialize-needs-identity]") {
  sycl::queue queue;
  device_array<int> value(queue, 1);
  CHECK_ERRC(invalid, sycl::reduction(value.data(), product_mod_101{}, initialize_to_identity{}));
  CHECK_NOTHROW(sycl::reduction(value.data(), 1, product_mod_101{}, initialize_to_identity{}));
  CHECK_NOTHROW(sycl::reduction(value.data(), product_mod_101{}));
}

TEST_CASE("A reduction over an ND-range takes in every work-group, around a barrier",
          "[clause:reduction-nd-range]") {
  const std::size_t rows = GENERATE(2, 6, 3000);
  // With no barrier, a work-item may end before another of its group begins.
  const bool has_barrier = GENERATE(true, false);
  sycl::queue queue;
  device_array<int> sum(queue, 1, 5);
  queue.parallel_for(sycl::nd_range<2>{{rows, 9}, {2, 3}},
                     sycl::reduction(sum.data(), sycl::plus<int>{}),
                     [=](sycl::nd_item<2> item, auto& reducer) {
                       ++reducer;
                       if (has_barrier) sycl::group_barrier(item.get_group());
                       reducer += static_cast<int>(item.get_global_linear_id() % 7);
                     });
  CHECK(sum.read()[0] == 5 + static_cast<int>(rows * 9) + sum_of_residues(rows * 9));
}

TEST_CASE("A reduction needs neither an identity nor a default constructor",
          "[clause:reduction-no-identity][clause:reducer-combine][clause:reduction-any-type]") {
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

TEST_CASE("Each kind of variable can be given an identity",
          "[clause:reduction-overloads][clause:reduction-given-identity]"
          "[clause:reduction-initialize-to-identity]") {
  sycl::queue queue;
  sycl::buffer<int> in_buffer{1};
  device_array<int> in_usm(queue, 3, 55);
  const sycl::property_list afresh{initialize_to_identity{}};
  queue.submit([&](sycl::handler& cgh) {
    cgh.parallel_for(
        sycl::range{3}, sycl::reduction(in_buffer, cgh, 1, product_mod_101{}, afresh),
        sycl::reduction(in_usm.data(), 1, product_mod_101{}),
        sycl::reduction(sycl::span<int, 2>{in_usm.data() + 1, 2}, 1, product_mod_101{}, afresh),
        [](sycl::id<1>, auto& first, auto& second, auto& third) {
          first.combine(2);
          second.combine(2);
          third[0].combine(3);
        });
  });
  CHECK(support::contents(in_buffer)[0] == 8);
  CHECK(in_usm.read() == std::vector{55 * 8 % 101, 27, 1});
}

TEST_CASE("A reduction into a buffer follows its readers and writers, and precedes later ones",
          "[clause:reduction-buffer]") {
  sycl::queue queue;
  sycl::buffer<int> sum{1};
  queue.submit([&](sycl::handler& cgh) {
    const sycl::accessor element{sum, cgh, sycl::write_only_host_task};
    cgh.host_task([=] { element[0] = 1000; });
  });
  support::gate reader;
  reader.hold(queue, sum, sycl::read_only_host_task);
  const sycl::event reduced = queue.submit([&](sycl::handler& cgh) {
    cgh.parallel_for(sycl::range{5}, sycl::reduction(sum, cgh, sycl::plus<>{}),
                     [](sycl::id<1>, auto& reducer) { ++reducer; });
  });
  CHECK(support::stays_pending(reduced));
  reader.open();
  CHECK(support::contents(sum)[0] == 1005);
}

TEST_CASE("The buffer of a reduction has one element", "[clause:reduction-buffer-one-element]") {
  sycl::queue queue;
  sycl::buffer<int> pair{2};
  CHECK_ERRC(invalid,
             queue.submit([&](sycl::handler& cgh) { sycl::reduction(pair, cgh, sycl::plus<>{}); }));
  CHECK_ERRC(invalid, queue.submit([&](sycl::handler& cgh) {
    sycl::reduction(pair, cgh, 0, sycl::plus<>{});
  }));
  sycl::buffer<int> none{sycl::range{0}};
  CHECK_ERRC(invalid,
             queue.submit([&](sycl::handler& cgh) { sycl::reduction(none, cgh, sycl::plus<>{}); }));
}

TEST_CASE("A span is an array of independent reductions", "[clause:reduction-span]") {
  sycl::queue queue;
  device_array<int> bins(queue, {10, 20, 30, 40, 50});
  queue.parallel_for(sycl::range{1000},
                     sycl::reduction(sycl::span<int, 4>{bins.data(), 4}, sycl::plus<>{}),
                     [](sycl::id<1> i, auto& reducer) { ++reducer[i % 3]; });
  CHECK(bins.read() == std::vector{344, 353, 363, 40, 50});

  STATIC_CHECK(reducible<sycl::span<int, 4>>);
  STATIC_CHECK_FALSE(reducible<sycl::span<int>>);
  STATIC_CHECK(reducible_with_identity<sycl::span<int, 4>>);
  STATIC_CHECK_FALSE(reducible_with_identity<sycl::span<int>>);
}

TEST_CASE("sycl::span is std::span", "[clause:span-is-standard]") {
  STATIC_CHECK(std::is_same_v<sycl::span<int, 4>, std::span<int, 4>>);
  STATIC_CHECK(sycl::dynamic_extent == std::dynamic_extent);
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
  CHECK(static_cast<float>(known_identity_v<sycl::minimum<>, sycl::half>) == infinity);
  CHECK(static_cast<float>(known_identity_v<sycl::plus<>, sycl::half>) == 0);
  CHECK(static_cast<float>(known_identity_v<sycl::multiplies<sycl::half>, sycl::half>) == 1);

  STATIC_CHECK(known_for<sycl::plus, char, unsigned long, float, double, sycl::half>);
  STATIC_CHECK(known_for<sycl::multiplies, char, unsigned long, float, double, sycl::half>);
  STATIC_CHECK(known_for<sycl::minimum, char, unsigned long, float, double, sycl::half>);
  STATIC_CHECK(known_for<sycl::maximum, char, unsigned long, float, double, sycl::half>);
  STATIC_CHECK(known_for<sycl::bit_and, char, unsigned long>);
  STATIC_CHECK(known_for<sycl::bit_or, char, unsigned long>);
  STATIC_CHECK(known_for<sycl::bit_xor, char, unsigned long>);
  STATIC_CHECK((known_for<sycl::logical_and, bool> && known_for<sycl::logical_or, bool>));
  STATIC_CHECK(has_known_identity_v<sycl::plus<>, const int>);
  STATIC_CHECK(has_known_identity_v<sycl::logical_or<>, volatile bool>);
}

TEST_CASE("has_known_identity tells whether known_identity has a value",
          "[clause:known-identity-traits]") {
  STATIC_CHECK(sycl::has_known_identity<sycl::multiplies<>, int>::value);
  STATIC_CHECK(sycl::known_identity<sycl::multiplies<>, int>::value == 1);
  STATIC_CHECK(
      std::is_same_v<decltype(sycl::known_identity<sycl::plus<>, char>::value), const char>);
  STATIC_CHECK(std::is_same_v<decltype(sycl::known_identity_v<sycl::plus<>, char>), const char>);
  STATIC_CHECK(sycl::has_known_identity_v<hull, interval> == has_identity_member<hull, interval>);
}

TEST_CASE("Identities are known for standard function objects and vectors, and no others",
          "[clause:known-identity-others]") {
  using sycl::has_known_identity_v, sycl::known_identity_v;
  STATIC_CHECK(known_identity_v<std::multiplies<>, int> == 1);
  STATIC_CHECK(known_identity_v<std::bit_and<int>, int> == -1);
  CHECK(known_identity_v<sycl::multiplies<>, sycl::int2>[1] == 1);
  CHECK(known_identity_v<sycl::minimum<>, sycl::marray<short, 3>>[2] == 32767);
  STATIC_CHECK(
      (known_for<std::plus, int> && known_for<std::bit_or, int> && known_for<std::bit_xor, int>));
  STATIC_CHECK((known_for<std::logical_and, bool> && known_for<std::logical_or, bool>));
  STATIC_CHECK_FALSE(has_known_identity_v<sycl::bit_or<>, float>);
  STATIC_CHECK_FALSE(has_known_identity_v<sycl::bit_and<>, float>);
  STATIC_CHECK_FALSE(has_known_identity_v<sycl::logical_and<>, int>);
  STATIC_CHECK_FALSE(has_known_identity_v<sycl::logical_or<>, int>);
  STATIC_CHECK_FALSE(has_known_identity_v<sycl::plus<>, interval>);
  STATIC_CHECK_FALSE(has_known_identity_v<product_mod_101, int>);
}

TEST_CASE("A program can make an identity known", "[clause:known-identity-specialised]") {
  sycl::queue queue;
  device_array<tally> sum(queue, 1, tally{99});
  queue.parallel_for(sycl::range{10},
                     sycl::reduction(sum.data(), tagged_sum{}, initialize_to_identity{}),
                     [](int i, auto& reducer) { reducer.combine(tally{i}); });
  CHECK(sum.read()[0].count == 45);
}
