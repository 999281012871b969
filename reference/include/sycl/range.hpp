#pragma once

#include <sycl/detail/launch/index_array.hpp>

#include <cstddef>

namespace sycl {

/// The extent of an index space in one, two or three dimensions.
/// @clause{index-construction} @clause{range-size} @clause{dimensions-default}
/// @clause{class-available-on-both-sides} @clause{by-value-special-members} @clause{model-extents}
template <int Dimensions = 1>
class range : public detail::index_array<range<Dimensions>, Dimensions> {
  using base = detail::index_array<range, Dimensions>;

public:
  /// Zero in each dimension.
  constexpr range() noexcept : base() {}
  // @clause{parallel-for-shorthand}
  constexpr range(std::size_t dim0) noexcept
    requires(Dimensions == 1)
      : base(dim0) {}
  constexpr range(std::size_t dim0, std::size_t dim1) noexcept
    requires(Dimensions == 2)
      : base(dim0, dim1) {}
  constexpr range(std::size_t dim0, std::size_t dim1, std::size_t dim2) noexcept
    requires(Dimensions == 3)
      : base(dim0, dim1, dim2) {}

  /// The number of points: the product of the components.
  /// @clause{model-extents} @clause{range-size}
  constexpr std::size_t size() const noexcept {
    return (*this)[0] * (Dimensions == 3 ? (*this)[base::middle] : 1) *
           (Dimensions > 1 ? (*this)[base::last] : 1);
  }
};

// @clause{index-deduction}
range(std::size_t) -> range<1>;
range(std::size_t, std::size_t) -> range<2>;
range(std::size_t, std::size_t, std::size_t) -> range<3>;

} // namespace sycl
