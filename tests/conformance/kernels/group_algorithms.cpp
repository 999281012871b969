#include "support/device_data.hpp"
#include "support/observations.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <numeric>
#include <type_traits>
#include <vector>

using support::device_array;
using sycl::nd_item;

namespace {

/// Its size is no multiple of a word's, and it has no default constructor.
struct odd_bytes {
  explicit odd_bytes(int seed)
      : bytes{static_cast<std::uint8_t>(seed), 1, 2, 3, 4, 5, static_cast<std::uint8_t>(seed + 1)} {
  }
  int ends() const { return bytes[0] + bytes[6]; }
  std::uint8_t bytes[7];
};

/// Equivalent when the keys are equal, whatever the tags.
struct keyed {
  int key, tag;
  friend bool operator<(keyed a, keyed b) { return a.key < b.key; }
  [[maybe_unused]] friend bool operator>(keyed a, keyed b) { return a.key > b.key; }
  friend keyed operator+(keyed a, keyed b) { return {a.key + b.key, a.tag}; }
};

template <class... Values>
std::array<int, sizeof...(Values)> ints(Values... values) {
  return {static_cast<int>(values)...};
}

constexpr auto work_group = [](nd_item<2> item) { return item.get_group(); };
constexpr auto sub_group = [](nd_item<2> item) { return item.get_sub_group(); };

/// Runs two work-groups of `local` work-items. For each work-item, with linear id `i` in its group
/// of `n`, checks that `compute(group, i)` equals `expect(i, n)`.
template <class GroupOf, class Compute, class Expect>
void check_groups(sycl::range<2> local, GroupOf group_of, Compute compute, Expect expect) {
  struct record {
    int id, size;
    decltype(expect(0, 0)) values;
  };
  sycl::queue queue;
  const sycl::range<2> global = local * sycl::range{2, 1};
  device_array<record> seen(queue, global.size());
  queue.parallel_for(sycl::nd_range{global, local}, [=, out = seen.data()](nd_item<2> item) {
    const auto g = group_of(item);
    const auto id = static_cast<int>(g.get_local_linear_id());
    out[item.get_global_linear_id()] = {id, static_cast<int>(g.get_local_linear_range()),
                                        compute(g, id)};
  });
  for (const record& result : seen.read()) {
    CAPTURE(result.id, result.size);
    REQUIRE(result.values == expect(result.id, result.size));
  }
}

/// The same, for work-groups and for sub-groups.
template <class Compute, class Expect>
void check_both(sycl::range<2> local, Compute compute, Expect expect) {
  check_groups(local, work_group, compute, expect);
  check_groups(local, sub_group, compute, expect);
}

int triangle(int n) { return n * (n + 1) / 2; }

} // namespace

TEST_CASE("A function object applies its operator", "[clause:function-objects]") {
  support::check_on_host_and_device([](support::observer& check) {
    check.expect(sycl::plus<int>{}(12, 10), 22);
    check.expect(sycl::multiplies<int>{}(12, 10), 120);
    check.expect(sycl::bit_and<int>{}(12, 10), 8);
    check.expect(sycl::bit_or<int>{}(12, 10), 14);
    check.expect(sycl::bit_xor<int>{}(12, 10), 6);
    check.expect(sycl::logical_and<int>{}(12, 0), 0);
    check.expect(sycl::logical_or<int>{}(12, 0), 1);
    check.expect(sycl::plus<std::uint8_t>{}(200, 100), 44);
    check.expect(sycl::plus<keyed>{}({1, 0}, {2, 0}).key, 3);
  });
  CHECK_TYPE(int, sycl::logical_or<int>{}(1, 1));
}

TEST_CASE("A transparent function object has its operator's type",
          "[clause:function-objects-transparent]") {
  CHECK(sycl::plus{}(std::uint8_t{200}, std::uint8_t{100}) == 300);
  CHECK(sycl::maximum{}(2, 2.5) == 2.5);
  CHECK(sycl::minimum{}(2.5, 3) == 2.5);
  STATIC_CHECK(std::is_same_v<sycl::bit_xor<>, sycl::bit_xor<void>>);
  CHECK_TYPE(long, sycl::bit_and{}(1, 1L));
  CHECK_TYPE(int, sycl::bit_or{}('a', 'b'));
  CHECK_TYPE(unsigned, sycl::bit_xor{}(1U, 'b'));
  CHECK_TYPE(bool, sycl::logical_or{}(1, 1L));
  STATIC_CHECK(std::is_same_v<decltype(sycl::multiplies{}(1, 1.0F)), float>);
  STATIC_CHECK(std::is_same_v<decltype(sycl::logical_and{}(1, 1)), bool>);
}

TEST_CASE("A transparent minimum or maximum has the common type",
          "[clause:function-objects-common-type]") {
  CHECK_TYPE(short, sycl::minimum{}(short{}, short{}));
  CHECK_TYPE(float, sycl::maximum{}(1, 1.0F));
}

TEST_CASE("minimum and maximum prefer the first of equivalent values",
          "[clause:function-objects-min-max]") {
  CHECK(sycl::minimum<int>{}(3, -2) == -2);
  CHECK(sycl::minimum<int>{}(-2, 3) == -2);
  CHECK(sycl::maximum<int>{}(-2, 3) == 3);
  CHECK(sycl::maximum<int>{}(3, -2) == 3);
  CHECK(sycl::minimum<keyed>{}({5, 1}, {5, 2}).tag == 1);
  CHECK(sycl::maximum<keyed>{}({5, 1}, {5, 2}).tag == 1);
  CHECK_TYPE(short, sycl::maximum<short>{}(1, 2));
  CHECK(sycl::maximum<>{}(keyed{5, 1}, keyed{5, 2}).tag == 1);
}

TEST_CASE("A broadcast gives all the value of one",
          "[clause:group-broadcast][clause:group-functions-any-type]") {
  check_both(
      {3, 8},
      [](auto g, int i) {
        using id_type = typename decltype(g)::id_type;
        const std::int64_t wide =
            sycl::group_broadcast(g, (std::int64_t{i} << 40) + i, id_type{g.get_local_range() - 1});
        return ints(sycl::group_broadcast(g, i + 5),
                    sycl::group_broadcast(g, odd_bytes{i}, g.get_local_linear_range() / 2).ends(),
                    wide >> 40, wide % 256);
      },
      [](int, int n) { return ints(5, n / 2 * 2 + 1, n - 1, n - 1); });
}

TEST_CASE("Votes look at every work-item", "[clause:group-votes]") {
  check_both(
      {3, 8},
      [](auto g, int i) {
        const int last = static_cast<int>(g.get_local_linear_range()) - 1;
        const auto is_negative = [](int x) { return x < 0; };
        return ints(sycl::any_of_group(g, i == last), sycl::any_of_group(g, i, is_negative),
                    sycl::all_of_group(g, i != last), sycl::all_of_group(g, ~i, is_negative),
                    sycl::none_of_group(g, i == 0), sycl::none_of_group(g, i, is_negative),
                    sycl::any_of_group(g, i - 1, is_negative),
                    sycl::all_of_group(g, i - last, is_negative),
                    sycl::none_of_group(g, last - i - 1, is_negative));
      },
      [](int, int) { return ints(1, 0, 0, 1, 0, 1, 1, 0, 0); });
}

TEST_CASE("Reductions and scans follow the linear ids",
          "[clause:reduce-over-group][clause:scan-over-group]") {
  check_both(
      GENERATE(sycl::range{1, 1}, sycl::range{5, 7}, sycl::range{1, 256}),
      [](auto g, int i) {
        return ints(sycl::reduce_over_group(g, i + 1, sycl::plus<>{}),
                    sycl::inclusive_scan_over_group(g, i + 1, sycl::plus<>{}),
                    sycl::exclusive_scan_over_group(g, -i, sycl::minimum<>{}));
      },
      [](int i, int n) { return ints(triangle(n), triangle(i + 1), i == 0 ? INT32_MAX : 1 - i); });
}

TEST_CASE("Bitwise operations and floating-point values are reduced and scanned alike",
          "[clause:reduce-over-group][clause:scan-over-group]") {
  check_both(
      GENERATE(sycl::range{5, 7}, sycl::range{75, 4}),
      [](auto g, int i) {
        return ints(sycl::reduce_over_group(g, i ^ (i + 1), sycl::bit_xor<>{}),
                    sycl::exclusive_scan_over_group(g, i ^ (i + 1), sycl::bit_xor<>{}),
                    sycl::inclusive_scan_over_group(g, 0.5F, sycl::plus<float>{}) * 2);
      },
      [](int i, int n) { return ints(n, i, i + 1); });
}

TEST_CASE("Work-groups that scan at the same time keep apart", "[clause:scan-over-group]") {
  constexpr std::size_t groups = 2000, size = 64;
  sycl::queue queue;
  device_array<int> wrong(queue, groups * size);
  for (int round = 0; round < 3; ++round) {
    queue.parallel_for(
        sycl::nd_range<1>{groups * size, size}, [out = wrong.data()](nd_item<1> item) {
          const auto i = static_cast<int>(item.get_local_id(0));
          out[item.get_global_id(0)] =
              sycl::exclusive_scan_over_group(item.get_group(), i ^ (i + 1), sycl::bit_xor<>{}) ^ i;
        });
    CHECK(wrong.read() == std::vector<int>(groups * size));
  }
}

TEST_CASE("An initial value counts once and gives its type to the result",
          "[clause:group-algorithm-init][clause:group-algorithm-accumulator]") {
  check_both(
      {3, 8},
      [](auto g, int) {
        const std::uint8_t x = 200;
        return ints(sycl::reduce_over_group(g, x, 7, sycl::plus<>{}),
                    sycl::inclusive_scan_over_group(g, x, sycl::plus<>{}, 7),
                    sycl::exclusive_scan_over_group(g, x, 7, sycl::plus<>{}));
      },
      [](int i, int n) { return ints(7 + 200 * n, 207 + 200 * i, 7 + 200 * i); });
}

TEST_CASE("A reduction or a scan returns the type of its intermediate results",
          "[clause:group-algorithm-accumulator]") {
  const auto types = [](sycl::group<1> g, const short* in, long* out) {
    const sycl::plus<short> narrow;
    static_assert(std::is_same_v<decltype(sycl::reduce_over_group(g, *in, narrow)), short>);
    static_assert(std::is_same_v<decltype(sycl::inclusive_scan_over_group(g, *in, narrow)), short>);
    static_assert(std::is_same_v<decltype(sycl::exclusive_scan_over_group(g, *in, narrow)), short>);
    static_assert(std::is_same_v<decltype(sycl::joint_reduce(g, in, in, narrow)), short>);
    const sycl::plus<long> wide;
    static_assert(std::is_same_v<decltype(sycl::reduce_over_group(g, *in, 0L, wide)), long>);
    static_assert(std::is_same_v<decltype(sycl::joint_reduce(g, in, in, 0L, wide)), long>);
    static_assert(
        std::is_same_v<decltype(sycl::joint_inclusive_scan(g, in, in, out, wide)), long*>);
    return true;
  };
  STATIC_CHECK(std::is_invocable_r_v<bool, decltype(types), sycl::group<1>, short*, long*>);
}

TEST_CASE("Each function object can be the operation", "[clause:group-algorithm-operations]") {
  check_groups(
      {1, 4}, work_group,
      [](auto g, int i) {
        return ints(sycl::reduce_over_group(g, i + 1, sycl::multiplies<>{}),
                    sycl::reduce_over_group(g, i, sycl::plus<int>{}),
                    sycl::reduce_over_group(g, i + 3, sycl::bit_xor<int>{}),
                    sycl::reduce_over_group(g, i + 2, sycl::minimum<int>{}),
                    sycl::reduce_over_group(g, i, sycl::maximum<int>{}),
                    sycl::reduce_over_group(g, i + 4, sycl::bit_and<>{}),
                    sycl::reduce_over_group(g, i + 4, sycl::bit_or<>{}),
                    sycl::reduce_over_group(g, i != 2, sycl::logical_and<>{}),
                    sycl::reduce_over_group(g, i == 2, sycl::logical_or<>{}));
      },
      [](int, int) { return ints(24, 6, 4, 2, 3, 4, 7, 0, 1); });
}

TEST_CASE("Any operation and any trivially copyable type can be reduced",
          "[clause:group-algorithm-any-operation]") {
  check_groups(
      {3, 8}, work_group,
      [](auto g, int i) {
        const auto add = [](keyed a, keyed b) { return a + b; };
        const keyed prefix = sycl::inclusive_scan_over_group(g, keyed{i + 1, i + 3}, add);
        return ints(prefix.key, prefix.tag,
                    sycl::reduce_over_group(g, std::uint8_t{11}, sycl::plus<>{}));
      },
      [](int i, int n) { return ints(triangle(i + 1), 3, 11 * n % 256); });
}

TEST_CASE("Group algorithms work on each lane of a vector", "[clause:group-algorithm-vectors]") {
  check_groups(
      {3, 8}, work_group,
      [](auto g, int i) {
        const sycl::int3 largest =
            sycl::reduce_over_group(g, sycl::int3{i, -i, 2 * i}, sycl::maximum<>{});
        const auto sums =
            sycl::exclusive_scan_over_group(g, sycl::marray<int, 3>{1, 2, 3}, sycl::plus<>{});
        return ints(largest[0], largest[1], largest[2], sums[0], sums[2]);
      },
      [](int i, int n) { return ints(n - 1, 0, 2 * n - 2, i, 3 * i); });
}

TEST_CASE("Shuffles move values within a sub-group",
          "[clause:shift-group][clause:permute-group][clause:select-from-group]") {
  check_groups(
      {3, 8}, sub_group,
      [](sycl::sub_group g, int i) {
        const int n = static_cast<int>(g.get_local_linear_range());
        const int left = sycl::shift_group_left(g, i), right = sycl::shift_group_right(g, i, 2);
        const int partner = sycl::permute_group_by_xor(g, i, 3);
        const int after = sycl::select_from_group(g, i, sycl::id<1>(i + 1));
        const int far = sycl::shift_group_left(g, i, 3), previous = sycl::shift_group_right(g, i);
        return ints(i + 3 < n ? far : -1, i >= 1 ? previous : -1, i + 1 < n ? left : -1,
                    i >= 2 ? right : -1, (i ^ 3) < n ? partner : -1,
                    sycl::select_from_group(g, i, sycl::id<1>(i * i % n)), i + 1 < n ? after : n);
      },
      [](int i, int n) {
        return ints(i + 3 < n ? i + 3 : -1, i - 1, i + 1 < n ? i + 1 : -1, i >= 2 ? i - 2 : -1,
                    (i ^ 3) < n ? i ^ 3 : -1, i * i % n, i + 1);
      });
}

TEST_CASE("A shuffle moves a value of any trivially copyable type", "[clause:shuffles-any-type]") {
  check_groups(
      {3, 8}, sub_group,
      [](sycl::sub_group g, int i) {
        const odd_bytes own{i};
        return ints(sycl::select_from_group(g, own, sycl::id{0}).ends(),
                    sycl::shift_group_left(g, own, 0).ends(),
                    sycl::shift_group_right(g, own, 0).ends(),
                    sycl::permute_group_by_xor(g, own, 0).ends());
      },
      [](int i, int) { return ints(1, 2 * i + 1, 2 * i + 1, 2 * i + 1); });
}

TEST_CASE("Joint reductions and votes cover a range of any length",
          "[clause:joint-reduce][clause:joint-votes][clause:joint-empty-range]") {
  const int count = GENERATE(0, 5, 100);
  sycl::queue queue;
  const device_array<int> values(queue, support::sequence(101, 1));
  check_both(
      {3, 8},
      [count, first = values.data()](auto g, int) {
        const auto is_last = [=](int x) { return x >= count; };
        return ints(sycl::joint_reduce(g, first, first + count + 1, sycl::maximum<>{}),
                    sycl::joint_reduce(g, first, first + count, 7, sycl::plus<>{}),
                    sycl::joint_any_of(g, first, first + count, is_last),
                    sycl::joint_all_of(g, first, first + count, is_last),
                    sycl::joint_none_of(g, first, first + count, is_last),
                    sycl::joint_any_of(g, first, first + count / 2, is_last));
      },
      [=](int, int) {
        return ints(count + 1, 7 + triangle(count), count != 0, count == 0, count == 0, false);
      });
}

TEST_CASE("A joint reduction of nothing gives the identity",
          "[clause:joint-reduce-empty-identity]") {
  sycl::queue queue;
  const device_array<int> values(queue, 1);
  check_groups(
      {3, 8}, work_group,
      [first = values.data()](auto g, int) {
        return ints(sycl::joint_reduce(g, first, first, sycl::maximum<>{}));
      },
      [](int, int) { return ints(INT32_MIN); });
}

TEST_CASE("A joint algorithm takes its range as two multi_ptr objects", "[clause:joint-range]") {
  sycl::queue queue;
  const device_array<int> values(queue, support::sequence(10));
  check_groups(
      {1, 4}, work_group,
      [data = values.data()](auto g, int) {
        const auto all = sycl::address_space_cast<sycl::access::address_space::global_space,
                                                  sycl::access::decorated::no>(data);
        return ints(sycl::joint_reduce(g, all + 2, all + 9, sycl::plus<>{}),
                    sycl::joint_any_of(g, all + 2, all + 9, [](int x) { return x < 2 || x > 8; }));
      },
      [](int, int) { return ints(triangle(8) - 1, 0); });
}

TEST_CASE("A joint algorithm takes random-access iterators", "[clause:joint-iterators]") {
  sycl::queue queue;
  device_array<int> values(queue, {1, 2, 3, 0, 0});
  queue.parallel_for(sycl::nd_range<1>{2, 2}, [data = values.data()](nd_item<1> item) {
    const auto g = item.get_group();
    const std::reverse_iterator first{data + 3}, last{data};
    const int sum = sycl::joint_reduce(g, first, last, sycl::plus<>{});
    const bool has_two = sycl::joint_any_of(g, first, last, [](int x) { return x == 2; });
    sycl::joint_inclusive_scan(g, first, last, first, sycl::plus<>{});
    data[3 + item.get_local_id(0)] = g.leader() ? sum : int{has_two};
  });
  CHECK(values.read() == std::vector{6, 5, 3, 6, 1});
}

TEST_CASE("Joint scans write prefixes, in place if need be", "[clause:joint-scan]") {
  const std::size_t count = GENERATE(0, 5, 100);
  sycl::queue queue;
  const std::vector input = support::sequence(count + 1, 1);
  device_array<int> values(queue, input), inclusive(queue, count + 1, -1), ends(queue, 12);
  queue.parallel_for(sycl::nd_range<1>{12, 12}, [=, data = values.data(), sums = inclusive.data(),
                                                 out = ends.data()](nd_item<1> item) {
    const auto g = item.get_group();
    const int* end = sycl::joint_inclusive_scan(g, data, data + count, sums, sycl::plus<>{});
    const int* other_end =
        sycl::joint_exclusive_scan(g, data, data + count, data, 7, sycl::plus<>{});
    out[item.get_global_id()] = other_end == data + count ? static_cast<int>(end - sums) : -1;
  });

  std::vector<int> expected(count + 1, -1);
  std::inclusive_scan(input.begin(), input.end() - 1, expected.begin());
  CHECK(inclusive.read() == expected);
  expected.back() = input.back();
  std::exclusive_scan(input.begin(), input.end() - 1, expected.begin(), 7);
  CHECK(values.read() == expected);
  CHECK(ends.read() == std::vector(12, static_cast<int>(count)));
}

TEST_CASE("A joint scan sums in the type of its initial value, or else of its output",
          "[clause:joint-scan][clause:group-algorithm-accumulator]") {
  sycl::queue queue;
  const device_array<std::uint8_t> values(queue, 3, 200);
  device_array<int> sums(queue, 10);
  queue.parallel_for(sycl::nd_range<1>{2, 2},
                     [in = values.data(), out = sums.data()](nd_item<1> item) {
                       const auto g = item.get_group();
                       int* next = sycl::joint_inclusive_scan(g, in, in + 3, out, sycl::plus<>{});
                       next = sycl::joint_inclusive_scan(g, in, in + 3, next, sycl::plus<>{}, 7);
                       next = sycl::joint_exclusive_scan(g, in, in + 3, next, sycl::multiplies<>{});
                       if (g.leader()) out[9] = next == out + 9 ? 1 : -1;
                     });
  CHECK(sums.read() == std::vector{200, 400, 600, 207, 407, 607, 1, 200, 40'000, 1});
}
