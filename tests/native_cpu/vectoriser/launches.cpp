// Ids and sub-groups in launches of awkward shapes.

#include "compare.hpp"

#include <catch2/catch_template_test_macros.hpp>

namespace vectoriser {
namespace {

using sides = std::array<std::size_t, 3>;

/// From the last `D` of three numbers.
template <class Index, int D = Index::dimensions>
Index last_of(const sides& all) {
  return [&]<std::size_t... Axis>(std::index_sequence<Axis...>) {
    return Index{all[3 - D + Axis]...};
  }(std::make_index_sequence<D>{});
}

template <int D>
u64 digest(sycl::id<D> point) {
  u64 sum = 1;
  for (int axis = 0; axis < D; ++axis) sum = sum * 1'000'003 + point[axis];
  return sum;
}

template <int D>
sycl::id<D> nth_point(std::size_t linear, sycl::range<D> size) {
  sycl::id<D> point;
  for (int axis = D - 1; axis >= 0; --axis) {
    point[axis] = linear % size[axis];
    linear /= size[axis];
  }
  return point;
}

constexpr std::array<sides, 9> group_shapes{{{1, 1, 1},
                                             {2, 3, 1},
                                             {3, 2, 5},
                                             {2, 2, 8},
                                             {1, 3, 16},
                                             {2, 3, 24},
                                             {1, 2, 64},
                                             {1, 3, 67},
                                             {5, 7, 3}}};

template <int D>
[[gnu::noinline]] u64 ids_from_a_function(const sycl::nd_item<D>& item) {
  return digest(item.get_global_id()) + 3 * digest(item.get_local_id()) +
         5 * digest(item.get_group().get_group_id());
}

template <unsigned Size, int D>
void check_sub_groups() {
  struct view {
    u32 group, lane, size, groups, sum, before, first, next;
    bool operator==(const view&) const = default;
  };
  for (const sides& shape : group_shapes) {
    const auto local = last_of<sycl::range<D>>(shape);
    const auto count = static_cast<u32>(local.size());
    std::vector<view> found(count);
    the_queue()
        .parallel_for(
            sycl::nd_range<D>{local, local},
            [to = found.data()](sycl::nd_item<D> item) [[sycl::reqd_sub_group_size(Size)]] {
              const sycl::sub_group own = item.get_sub_group();
              const u32 i = item.get_local_linear_id(), lane = own.get_local_linear_id();
              const u32 size = own.get_local_linear_range();
              to[i] = {own.get_group_linear_id(),
                       lane,
                       size,
                       own.get_group_linear_range(),
                       sycl::reduce_over_group(own, i, sycl::plus<>{}),
                       sycl::exclusive_scan_over_group(own, i, sycl::plus<>{}),
                       sycl::group_broadcast(own, i),
                       sycl::select_from_group(own, i, lane + 1 == size ? 0 : lane + 1)};
            })
        .wait();
    for (u32 i = 0; i < count; ++i) {
      const u32 lane = i % Size, first = i - lane, size = std::min(Size, count - first);
      const auto sum_of = [&](u32 lanes) { return lanes * first + lanes * (lanes - 1) / 2; };
      const view expected{i / Size,     lane,         size,  (count + Size - 1) / Size,
                          sum_of(size), sum_of(lane), first, first + (lane + 1) % size};
      if (found[i] != expected)
        FAIL("size " << Size << ", " << D << " dimensions, work-item " << i << " of " << count);
    }
  }
  SUCCEED();
}

} // namespace

TEST_CASE("Sub-groups of each size, with a short last one, in each number of dimensions") {
  check_sub_groups<1, 2>();
  check_sub_groups<2, 3>();
  check_sub_groups<4, 1>();
  check_sub_groups<8, 1>();
  check_sub_groups<8, 3>();
  check_sub_groups<16, 2>();
  check_sub_groups<32, 3>();
  check_sub_groups<64, 1>();
}

TEMPLATE_TEST_CASE_SIG("Each point of a range runs once, whatever its sides and its offset", "",
                       ((int D), D), 1, 2, 3) {
  for (const sides& shape : std::initializer_list<sides>{{1, 1, 1},
                                                         {3, 5, 7},
                                                         {9, 1, 8},
                                                         {2, 3, 17},
                                                         {7, 9001, 1},
                                                         {9001, 2, 3},
                                                         {2, 3, 40'003},
                                                         {40, 41, 43},
                                                         {3, 2100, 16},
                                                         {2, 2, 16'384}})
    for (const sides& start :
         std::initializer_list<sides>{{}, {0, 1, 0}, {5, 0, 3}, {1, u64{1} << 40, 0xfffffffd}}) {
      const auto size = last_of<sycl::range<D>>(shape);
      const auto offset = last_of<sycl::id<D>>(start);
      std::vector<u64> found(size.size() + 16), expected = found;
      const auto kernel = [to = found.data()](sycl::item<D> item) {
        std::size_t linear = 0;
        for (int axis = 0; axis < D; ++axis)
          linear = linear * item.get_range(axis) + item[axis] - item.get_offset()[axis];
        to[linear] += digest(item.get_id());
      };
      the_queue()
          .submit([&](sycl::handler& cgh) { cgh.parallel_for(size, offset, kernel); })
          .wait();
      for (std::size_t i = 0; i < size.size(); ++i)
        expected[i] = digest(nth_point(i, size) + offset);
      CAPTURE(shape, start);
      CHECK((found == expected));
    }
}

TEMPLATE_TEST_CASE_SIG("A function that is not inlined finds its work-item's ids", "", ((int D), D),
                       1, 2, 3) {
  for (const sides& shape : group_shapes)
    for (const sides& start : std::initializer_list<sides>{{}, {2, 1, 0x7ffffffd}}) {
      const auto local = last_of<sycl::range<D>>(shape);
      const auto global = local * last_of<sycl::range<D>>({2, 3, 2});
      const auto offset = last_of<sycl::id<D>>(start);
      std::vector<u64> found(global.size()), expected = found;
      the_queue()
          .parallel_for(sycl::nd_range<D>{global, local, offset},
                        [to = found.data()](sycl::nd_item<D> item) {
                          u64& own = to[item.get_global_linear_id()];
                          own += digest(item.get_local_id());
                          sycl::group_barrier(item.get_group());
                          if (item.get_local_linear_id() % 3 != 1) own += ids_from_a_function(item);
                        })
          .wait();
      for (std::size_t i = 0; i < global.size(); ++i) {
        const sycl::id<D> point = nth_point(i, global), within = point % sycl::id<D>{local};
        std::size_t linear = 0;
        for (int axis = 0; axis < D; ++axis) linear = linear * local[axis] + within[axis];
        expected[i] = digest(within);
        if (linear % 3 != 1)
          expected[i] +=
              digest(point + offset) + 3 * digest(within) + 5 * digest(point / sycl::id<D>{local});
      }
      CAPTURE(shape, start);
      CHECK((found == expected));
    }
}

TEST_CASE("A range may have more than 2^32 points") {
  constexpr u64 size = (u64{1} << 32) + 21;
  std::array<u64, 40> found{}, expected{};
  the_queue()
      .parallel_for(size,
                    [to = found.data()](std::size_t i) {
                      if (i >= size - 32) to[i - (size - 32)] += i;
                    })
      .wait();
  for (u64 i = 0; i < 32; ++i) expected[i] = size - 32 + i;
  CHECK(found == expected);
}

} // namespace vectoriser
