#include "support/device_data.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <limits>
#include <type_traits>
#include <vector>

using support::device_array;

namespace {

struct product_mod_101 {
  int operator()(int a, int b) const { return a * b % 101; }
};

template <class Reducer>
concept has_identity = requires(const Reducer& reducer) {
  { reducer.identity() } -> std::same_as<typename Reducer::value_type>;
};
template <class Reducer>
concept can_combine = requires(Reducer& reducer) {
  { reducer.combine(1) } -> std::same_as<Reducer&>;
};
template <class Reducer>
concept can_subscript = requires(Reducer& reducer) { reducer[0]; };

enum shorthand : std::uint8_t {
  add = 1,
  times = 2,
  mask = 4,
  merge = 8,
  flip = 16,
  increment = 32
};

#define RETURNS_REDUCER(expression)                                                                \
  int {                                                                                            \
    requires(R& r, typename R::value_type x) { {expression}->std::same_as<R&>; }                   \
  }

/// The operators that a reducer has, and that return it.
template <class R>
constexpr int shorthands = RETURNS_REDUCER(r += x) * add + RETURNS_REDUCER(r *= x) * times +
                           RETURNS_REDUCER(r &= x) * mask + RETURNS_REDUCER(r |= x) * merge +
                           RETURNS_REDUCER(r ^= x) * flip + RETURNS_REDUCER(++r) * increment;

/// Those that argument-dependent lookup finds, for an operand that has to be converted.
template <class R>
constexpr int friends =
    RETURNS_REDUCER(operator+=(r, 'a')) * add + RETURNS_REDUCER(operator*=(r, 'a')) * times +
    RETURNS_REDUCER(operator&=(r, 'a')) * mask + RETURNS_REDUCER(operator|=(r, 'a')) * merge +
    RETURNS_REDUCER(operator^=(r, 'a')) * flip + RETURNS_REDUCER(operator++(r)) * increment;

/// Gives each reducer a one, and notes whether any can be read or assigned to.
struct combine_ones {
  int* is_open;

  template <class... Reducers>
  void operator()(sycl::id<1>, Reducers&... reducers) const {
    (reducers.combine(1), ...);
    *is_open =
        ((std::is_convertible_v<Reducers&, int> || std::is_assignable_v<Reducers&, int>) || ...);
  }
};

} // namespace

TEST_CASE("Each shorthand of a reducer combines with its own operation",
          "[clause:reducer-operators]") {
  sycl::queue queue;
  device_array<unsigned> values(queue, {1, 0xFFF, 0x100, 0, 0});
  unsigned* const v = values.data();
  queue.parallel_for(
      sycl::range{5}, sycl::reduction(v, sycl::multiplies<>{}),
      sycl::reduction(v + 1, sycl::bit_and<>{}), sycl::reduction(v + 2, sycl::bit_or<unsigned>{}),
      sycl::reduction(v + 3, sycl::bit_xor<>{}), sycl::reduction(v + 4, sycl::plus<>{}),
      [](unsigned i, auto& product, auto& all, auto& any, auto& odd, auto& sum) {
        ++(sum += 10 * i);
        product *= i + 1;
        all &= ~(1U << i);
        any |= 3U << i;
        odd ^= 3U << i;
      });
  CHECK(values.read() == std::vector<unsigned>{120, 0xFE0, 0x13F, 0x21, 105});
}

TEST_CASE("A reducer has only the shorthands of its operation and type",
          "[clause:reducer-operators]") {
  sycl::queue queue;
  device_array<int> integers(queue, 7), found(queue, 9);
  device_array<float> real(queue, 1);
  device_array<char> flag(queue, 1);
  int* const v = integers.data();
  queue.parallel_for(
      sycl::range{1}, sycl::reduction(v, sycl::plus<int>{}),
      sycl::reduction(real.data(), sycl::plus<>{}),
      sycl::reduction(reinterpret_cast<bool*>(flag.data()), sycl::plus<bool>{}),
      sycl::reduction(v + 1, sycl::multiplies<>{}), sycl::reduction(v + 2, sycl::bit_and<>{}),
      sycl::reduction(v + 3, sycl::bit_or<>{}), sycl::reduction(v + 4, sycl::bit_xor<>{}),
      sycl::reduction(v + 5, sycl::minimum<>{}),
      sycl::reduction(sycl::span<int, 1>{v + 6, 1}, sycl::plus<>{}),
      [out = found.data()]<class... Reducers>(sycl::id<1>, Reducers&...) {
        int at = 0;
        ((out[at++] = shorthands<Reducers>), ...);
      });
  CHECK(found.read() ==
        std::vector<int>{add | increment, add, add, times, mask, merge, flip, 0, 0});
}

TEST_CASE("The shorthands of a reducer are friends, which convert their operand",
          "[clause:reducer-operators-friends]") {
  sycl::queue queue;
  device_array<int> integers(queue, 5, 12), found(queue, 5);
  int* const v = integers.data();
  queue.parallel_for(
      sycl::range{1}, sycl::reduction(v, sycl::plus<int>{}),
      sycl::reduction(v + 1, sycl::multiplies<>{}), sycl::reduction(v + 2, sycl::bit_and<>{}),
      sycl::reduction(v + 3, sycl::bit_or<>{}), sycl::reduction(v + 4, sycl::bit_xor<>{}),
      [out = found.data()](sycl::id<1>, auto& sum, auto& product, auto& all, auto& any, auto& odd) {
        [out]<class... Reducers>(Reducers&...) {
          int at = 0;
          ((out[at++] = friends<Reducers>), ...);
        }(sum, product, all, any, odd);
        constexpr short ten = 10;
        operator++(operator+=(sum, ten));
        operator*=(product, ten);
        operator&=(all, ten);
        operator|=(any, ten);
        operator^=(odd, ten);
      });
  CHECK(found.read() == std::vector<int>{add | increment, times, mask, merge, flip});
  CHECK(integers.read() == std::vector{23, 120, 8, 14, 6});
}

TEST_CASE("A standard function object gives a reducer its shorthands",
          "[clause:reducer-standard-operations]") {
  sycl::queue queue;
  device_array<int> integers(queue, 5), found(queue, 5);
  int* const v = integers.data();
  queue.parallel_for(
      sycl::range{1}, sycl::reduction(v, std::plus<>{}),
      sycl::reduction(v + 1, std::multiplies<>{}), sycl::reduction(v + 2, std::bit_and<>{}),
      sycl::reduction(v + 3, std::bit_or<>{}), sycl::reduction(v + 4, std::bit_xor<>{}),
      [out = found.data()]<class... Reducers>(sycl::id<1>, Reducers&...) {
        int at = 0;
        ((out[at++] = shorthands<Reducers>), ...);
      });
  CHECK(found.read() == std::vector<int>{add | increment, times, mask, merge, flip});
}

TEST_CASE("A kernel takes its reducers generically, and cannot look into them",
          "[clause:reducer-opaque]") {
  sycl::queue queue;
  device_array<int> values(queue, {10, 20, 7});
  int* const v = values.data();
  queue.parallel_for(sycl::range{1}, sycl::reduction(v, sycl::plus<>{}),
                     sycl::reduction(v + 1, sycl::minimum<>{}), combine_ones{v + 2});
  CHECK(values.read() == std::vector{11, 1, 0});
}

TEST_CASE("The reducer of a span has a subscript, and its elements can combine",
          "[clause:reducer-subscript]") {
  sycl::queue queue;
  device_array<int> variables(queue, 3), facts(queue, 2);
  int* const v = variables.data();
  queue.parallel_for(
      sycl::range{1}, sycl::reduction(sycl::span<int, 2>{v, 2}, sycl::plus<>{}),
      sycl::reduction(v + 2, sycl::plus<>{}),
      [out = facts.data()]<class Array, class Scalar>(sycl::id<1>, Array& array, Scalar&) {
        using element = std::remove_reference_t<decltype(array[0])>;
        out[0] = !can_subscript<Scalar> && !can_subscript<element> && element::dimensions == 0;
        out[1] = can_combine<element>;
        array[0].combine(5 + array[0].identity());
        array[1] += 7;
      });
  CHECK(facts.read() == std::vector{1, 1});
  CHECK(variables.read() == std::vector{5, 7, 0});
}

TEST_CASE("Only the reducer of one variable can combine", "[clause:reducer-combine]") {
  sycl::queue queue;
  device_array<int> variables(queue, 3);
  int* const v = variables.data();
  queue.parallel_for(sycl::range{1}, sycl::reduction(sycl::span<int, 2>{v, 2}, sycl::plus<>{}),
                     sycl::reduction(v + 2, sycl::plus<>{}),
                     []<class Array, class Scalar>(sycl::id<1>, Array&, Scalar& scalar) {
                       scalar.combine(can_combine<Scalar>).combine(can_combine<Array> ? 0 : 10);
                     });
  CHECK(variables.read() == std::vector{0, 0, 11});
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
        out[2] = std::is_same_v<typename Given::binary_operation, product_mod_101>;
        out[3] = array.identity() == std::numeric_limits<int>::max();
        out[4] = given.identity() == 1;
        out[5] = has_identity<Given> && !has_identity<None>;
        out[6] = !std::is_copy_constructible_v<Given> && !std::is_move_constructible_v<Given> &&
                 !std::is_copy_assignable_v<Given> && !std::is_move_assignable_v<Given>;
      });
  CHECK(facts.read() == std::vector(7, 1));
}

TEST_CASE("The reducer of a buffer has its value type, and no dimension",
          "[clause:reducer-members]") {
  sycl::queue queue;
  sycl::buffer<long> sum{1};
  queue.submit([&](sycl::handler& cgh) {
    cgh.parallel_for(sycl::range{1},
                     sycl::reduction(sum, cgh, sycl::plus<>{},
                                     sycl::property::reduction::initialize_to_identity{}),
                     []<class Reducer>(sycl::id<1>, Reducer& reducer) {
                       reducer.combine(std::is_same_v<typename Reducer::value_type, long> &&
                                       Reducer::dimensions == 0);
                     });
  });
  CHECK(support::contents(sum)[0] == 1);
}
