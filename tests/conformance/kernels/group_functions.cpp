// What all group functions have in common: constraints, types, synchronisation and resources.

#include "support/device_data.hpp"
#include "support/observations.hpp"

#include <sycl/sycl.hpp>

#include <catch2/catch_test_macros.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

using support::device_array;
using sycl::nd_item;
using sycl::nd_range;
using sycl::sub_group;

namespace {

using group = sycl::group<1>;
using sum = sycl::plus<>;

struct is_odd {
  bool operator()(int x) const { return x % 2 != 0; }
};

struct not_trivial {
  not_trivial(const not_trivial& other) : value(other.value + 1) {}
  int value;
};

/// How many of the six reductions and scans over a group accept a `G` and an `Op`.
template <class G, class Op>
constexpr int group_sums =
    int{requires(G g, Op op) { sycl::reduce_over_group(g, 1, op); }} +
    int{requires(G g, Op op) { sycl::reduce_over_group(g, short{}, 1, op); }} +
    int{requires(G g, Op op) { sycl::inclusive_scan_over_group(g, 1, op); }} +
    int{requires(G g, Op op) { sycl::inclusive_scan_over_group(g, short{}, op, 1); }} +
    int{requires(G g, Op op) { sycl::exclusive_scan_over_group(g, 1, op); }} +
    int{requires(G g, Op op) { sycl::exclusive_scan_over_group(g, short{}, 1, op); }};

/// The same for the six joint ones, with a range of two `Ptr`.
template <class G, class Ptr, class Op>
constexpr int joint_sums =
    int{requires(G g, Ptr p, Op op) { sycl::joint_reduce(g, p, p, op); }} +
    int{requires(G g, Ptr p, Op op) { sycl::joint_reduce(g, p, p, 1L, op); }} +
    int{requires(G g, Ptr p, int* to, Op op) { sycl::joint_inclusive_scan(g, p, p, to, op); }} +
    int{requires(G g, Ptr p, long* to, Op op) {
      sycl::joint_inclusive_scan(g, p, p, to, op, 1L);
    }} +
    int{requires(G g, Ptr p, int* to, Op op) { sycl::joint_exclusive_scan(g, p, p, to, op); }} +
    int{requires(G g, Ptr p, long* to, Op op) { sycl::joint_exclusive_scan(g, p, p, to, 1L, op); }};

/// How many of the 25 forms that take any group accept a `G`.
template <class G>
constexpr int general_forms =
    int{requires(G g) { sycl::group_barrier(g); }} +
    int{requires(G g) { sycl::group_broadcast(g, 1); }} +
    int{requires(G g) { sycl::group_broadcast(g, 1, 0U); }} +
    int{requires(G g) { sycl::group_broadcast(g, 1, sycl::id{0}); }} +
    int{requires(G g) { sycl::any_of_group(g, true); }} +
    int{requires(G g) { sycl::all_of_group(g, true); }} +
    int{requires(G g) { sycl::none_of_group(g, true); }} +
    int{requires(G g) { sycl::any_of_group(g, 1, is_odd{}); }} +
    int{requires(G g) { sycl::all_of_group(g, 1, is_odd{}); }} +
    int{requires(G g) { sycl::none_of_group(g, 1, is_odd{}); }} +
    int{requires(G g, int* p) { sycl::joint_any_of(g, p, p, is_odd{}); }} +
    int{requires(G g, int* p) { sycl::joint_all_of(g, p, p, is_odd{}); }} +
    int{requires(G g, int* p) { sycl::joint_none_of(g, p, p, is_odd{}); }} + group_sums<G, sum> +
    joint_sums<G, int*, sum>;

/// How many of the four shuffles accept a `G` and a `T`.
template <class G, class T>
constexpr int shuffles = int{requires(G g, T x) { sycl::shift_group_left(g, x); }} +
                         int{requires(G g, T x) { sycl::shift_group_right(g, x); }} +
                         int{requires(G g, T x) { sycl::permute_group_by_xor(g, x, 1); }} +
                         int{requires(G g, T x) { sycl::select_from_group(g, x, sycl::id{0}); }};

/// Whether a broadcast and a reduction give the right values for a scalar type.
template <class T>
bool works_on(group g) {
  using operation =
      std::conditional_t<std::is_same_v<T, bool>, sycl::logical_or<T>, sycl::maximum<T>>;
  const auto own = static_cast<T>(g.leader());
  const T first = sycl::group_broadcast(g, own);
  return sycl::reduce_over_group(g, own, operation{}) == T{1} && first == T{1};
}

/// For each of five work-items, on how many of the types the group functions work.
template <class... Types>
std::vector<int> types_that_work(sycl::queue& queue) {
  device_array<int> right(queue, 5);
  queue.parallel_for(nd_range<1>{5, 5}, [out = right.data()](nd_item<1> item) {
    int count = 0;
    ((count += works_on<Types>(item.get_group())), ...);
    out[item.get_global_id()] = count;
  });
  return right.read();
}

class largest_group;

} // namespace

TEST_CASE("A group function needs a group", "[clause:group-function-constraint]") {
  STATIC_CHECK(general_forms<group> == 25);
  STATIC_CHECK(general_forms<sub_group> == 25);
  STATIC_CHECK(general_forms<nd_item<1>> == 0);
}

TEST_CASE("Each reduction and scan takes fundamental types, which may differ",
          "[clause:group-algorithm-operations]") {
  STATIC_CHECK(group_sums<group, sum> == 6);
  STATIC_CHECK(joint_sums<group, const int*, sum> == 6);
}

TEST_CASE("A reduction or a scan needs a function object, and a joint one pointers",
          "[clause:group-algorithm-unavailable]") {
  STATIC_CHECK(group_sums<group, int> == 0);
  STATIC_CHECK(joint_sums<group, const int*, int> == 0);
  STATIC_CHECK(joint_sums<group, int, sum> == 0);
}

TEST_CASE("Only a sub-group can be shuffled", "[clause:shuffles-sub-group-only]") {
  STATIC_CHECK(shuffles<sub_group, int> == 4);
  STATIC_CHECK(shuffles<group, int> == 0);
}

TEST_CASE("A shuffle needs a trivially copyable value", "[clause:shuffles-any-type]") {
  STATIC_CHECK(shuffles<sub_group, not_trivial> == 0);
  CHECK_TYPE(char, sycl::shift_group_left(std::declval<sub_group>(), 'a'));
}

TEST_CASE("A broadcast needs a trivially copyable value", "[clause:group-functions-any-type]") {
  STATIC_CHECK_FALSE(WELL_FORMED(group, not_trivial, sycl::group_broadcast(a, b)));
  CHECK_TYPE(char, sycl::group_broadcast(std::declval<group>(), 'a'));
}

TEST_CASE("A joint vote needs pointers", "[clause:joint-votes]") {
  STATIC_CHECK_FALSE(WELL_FORMED(group, int, sycl::joint_any_of(a, b, b, is_odd{})));
  STATIC_CHECK_FALSE(WELL_FORMED(group, int, sycl::joint_all_of(a, b, b, is_odd{})));
  STATIC_CHECK_FALSE(WELL_FORMED(group, int, sycl::joint_none_of(a, b, b, is_odd{})));
}

TEST_CASE("What the members wrote before a group function, each reads after it",
          "[clause:group-function-synchronizes]") {
  constexpr std::size_t size = 24, rounds = 7;
  sycl::queue queue;
  device_array<int> board(queue, rounds * size), seen(queue, size);
  queue.parallel_for(
      nd_range<1>{size, size}, [rows = board.data(), out = seen.data()](nd_item<1> item) {
        const group g = item.get_group();
        const std::size_t own = g.get_local_linear_id();
        int* row = rows;
        int found = 0;
        const auto across = [&](auto function) {
          row[own] = 1;
          function();
          found += row[(own + 1) % size];
          row += size;
        };
        across([&] { sycl::group_broadcast(g, 1); });
        across([&] { sycl::any_of_group(g, true); });
        across([&] { sycl::reduce_over_group(g, 1, sum{}); });
        across([&] { sycl::exclusive_scan_over_group(g, 1, sycl::bit_or<>{}); });
        across([&] { found += sycl::joint_reduce(g, row, row + size, sum{}); });
        across([&] { found += sycl::joint_all_of(g, row, row + size, is_odd{}); });
        across([&] { sycl::joint_inclusive_scan(g, row, row + size, row, sycl::maximum<>{}); });
        out[own] = found;
      });
  CHECK(seen.read() == std::vector<int>(size, rounds + size + 1));
}

TEST_CASE("What the members of a sub-group wrote before a shuffle, each reads after it",
          "[clause:group-function-synchronizes]") {
  constexpr std::size_t size = 32, rounds = 4;
  sycl::queue queue;
  device_array<int> board(queue, rounds * size * size), seen(queue, size);
  queue.parallel_for(nd_range<1>{size, size},
                     [rows = board.data(), out = seen.data()](nd_item<1> item) {
                       const sub_group g = item.get_sub_group();
                       int* row = rows + rounds * size * g.get_group_linear_id();
                       const unsigned own = g.get_local_linear_id();
                       int found = 0;
                       const auto across = [&](auto shuffle) {
                         row[own] = 1;
                         found += shuffle();
                         found += row[(own + 1) % g.get_local_linear_range()];
                         row += size;
                       };
                       across([&] { return sycl::select_from_group(g, 10, sycl::id{0}); });
                       across([&] { return sycl::shift_group_left(g, 10, 0); });
                       across([&] { return sycl::shift_group_right(g, 10, 0); });
                       across([&] { return sycl::permute_group_by_xor(g, 10, 0); });
                       out[item.get_global_id()] = found;
                     });
  CHECK(seen.read() == std::vector<int>(size, 11 * rounds));
}

TEST_CASE("Group functions work on each fundamental type", "[clause:group-algorithm-types]") {
  sycl::queue queue;
  CHECK(types_that_work<bool, char, signed char, unsigned char>(queue) == std::vector(5, 4));
  CHECK(types_that_work<short, unsigned short, int, unsigned, float>(queue) == std::vector(5, 5));
  CHECK(types_that_work<long, unsigned long, long long, unsigned long long>(queue) ==
        std::vector(5, 4));
  if (queue.get_device().has(sycl::aspect::fp64))
    CHECK(types_that_work<double>(queue) == std::vector(5, 1));
}

TEST_CASE("Group functions work on vec and marray", "[clause:group-algorithm-types]") {
  using triple = sycl::marray<int, 3>;
  using record = std::array<int, 3>;
  sycl::queue queue;
  device_array<record> seen(queue, 3);
  queue.parallel_for(nd_range<1>{3, 3}, [out = seen.data()](nd_item<1> item) {
    const group g = item.get_group();
    const auto i = static_cast<int>(g.get_local_linear_id());
    out[i] = {sycl::group_broadcast(g, sycl::int2{0, i}, 2)[1],
              sycl::group_broadcast(g, triple{0, 0, i}, 1)[2],
              sycl::reduce_over_group(g, sycl::int2{1, i + 1}, sum{})[1]};
  });
  CHECK(seen.read() == std::vector(3, record{2, 1, 6}));
}

TEST_CASE("A kernel with group functions runs at the size that it reports",
          "[clause:group-function-resources]") {
  sycl::queue queue;
  const sycl::device device = queue.get_device();
  const sycl::kernel_id name = sycl::get_kernel_id<largest_group>();
  const auto bundle = sycl::get_kernel_bundle<sycl::bundle_state::executable>(queue.get_context(),
                                                                              {device}, {name});
  const std::size_t reported =
      bundle.get_kernel(name).get_info<sycl::info::kernel_device_specific::work_group_size>(device);
  REQUIRE(reported >= 1);
  const sycl::range<2> widest = device.get_info<sycl::info::device::max_work_item_sizes<2>>();
  const std::size_t columns = std::min(reported, widest[1]);
  const sycl::range<2> local{std::min(reported / columns, widest[0]), columns};
  const std::size_t size = local.size();
  device_array<std::size_t> counted(queue, size);
  queue.parallel_for<largest_group>(
      nd_range<2>{local, local}, [out = counted.data()](nd_item<2> item) {
        out[item.get_global_linear_id()] =
            sycl::inclusive_scan_over_group(item.get_group(), std::size_t{1}, sum{});
      });
  CHECK(counted.read() == support::sequence<std::size_t>(size, 1));
}
