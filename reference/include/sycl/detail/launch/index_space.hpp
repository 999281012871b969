#pragma once

#include <sycl/detail/abi/kernel_abi.hpp>
#include <sycl/id.hpp>
#include <sycl/range.hpp>

#include <cstddef>

/// Marks the function that holds a kernel's loop. At -O2, GCC would otherwise vectorise no loop
/// that needs a remainder or a test for overlap.
#if defined(__GNUC__) && !defined(__clang__)
#define REFSYCL_KERNEL_LOOP [[gnu::optimize("vect-cost-model=dynamic")]]
#else
#define REFSYCL_KERNEL_LOOP
#endif

namespace sycl::detail {

// @clause{opencl-dimension-order}
template <int Dimensions>
constexpr extent to_extent(const range<Dimensions>& sizes) noexcept {
  extent axes{1, 1, 1};
  for (int d = 0; d < Dimensions; ++d) axes[Dimensions - 1 - d] = sizes[d];
  return axes;
}

/// The `range` or `id` whose components along x, y and z are `along(0)`, `along(1)`, `along(2)`.
/// @clause{opencl-dimension-order}
template <class Index, class Along>
[[gnu::always_inline]] constexpr Index from_axes(const Along& along) noexcept {
  if constexpr (Index::dimensions == 1)
    return {along(0)};
  else if constexpr (Index::dimensions == 2)
    return {along(1), along(0)};
  else
    return {along(2), along(1), along(0)};
}

/// Visits the points whose linear ids are in [first, last), in order, while `visit` returns true.
/// The inner loop runs along one row, with no division, so that the compiler can vectorise it.
template <int Dimensions, class Visit>
[[gnu::always_inline]] inline void for_each_point(const range<Dimensions> sizes, std::size_t first,
                                                  std::size_t last, const Visit& visit) {
  constexpr int x = Dimensions - 1;
  if (first >= last) return;
  id<Dimensions> point = point_at(first, sizes);
  for (;;) {
    const std::size_t begin = point[x], left = last - first;
    const std::size_t end = Dimensions == 1 || left < sizes[x] - begin ? begin + left : sizes[x];
    for (std::size_t column = begin; column < end; ++column) {
      point[x] = column;
      if (!visit(point)) return;
    }
    first += end - begin;
    if (first == last) return;
    point[x] = 0;
    for (int d = x - 1; d >= 0 && ++point[d] == sizes[d]; --d) point[d] = 0;
  }
}

} // namespace sycl::detail
