#pragma once

#include <sycl/id.hpp>
#include <sycl/range.hpp>

#include <cstddef>

namespace sycl {

/// A work-item's point, with the range that it lies in.
/// @clause{item-queries} @clause{item-conversions}
/// @clause{item-offset} @clause{item-linear-id-offset}
template <int Dimensions, bool WithOffset>
class item {
public:
  static constexpr int dimensions = Dimensions;

  // @clause{item-not-constructible}
  item() = delete;

  /// The point, which includes the offset.
  /// @clause{item-queries}
  constexpr id<Dimensions> get_id() const noexcept { return id_; }
  constexpr std::size_t get_id(int dimension) const noexcept { return id_[dimension]; }
  constexpr std::size_t operator[](int dimension) const noexcept { return id_[dimension]; }

  // @clause{item-queries}
  constexpr range<Dimensions> get_range() const noexcept { return range_; }
  constexpr std::size_t get_range(int dimension) const noexcept { return range_[dimension]; }

  /// The position in the range, which the offset does not change.
  /// @clause{item-linear-id-offset}
  constexpr std::size_t get_linear_id() const noexcept {
    return detail::linear_index(id_ - offset_, range_);
  }

  /// Deprecated.
  /// @clause{item-offset}
  constexpr id<Dimensions> get_offset() const noexcept
    requires WithOffset
  {
    return offset_;
  }

  /// Deprecated. The offset is zero.
  /// @clause{item-conversions}
  template <bool Result>
    requires(Result && !WithOffset)
  constexpr operator item<Dimensions, Result>() const noexcept {
    return detail::index_factory::make<item<Dimensions, Result>>(id_, range_);
  }

  // @clause{item-conversions}
  constexpr operator std::size_t() const noexcept
    requires(Dimensions == 1)
  {
    return id_[0];
  }

  // @clause{by-value-equality}
  friend constexpr bool operator==(const item&, const item&) = default;
  /// @clause{by-value-equality-friends}
  friend constexpr bool operator!=(const item&, const item&) = default;

private:
  friend detail::index_factory;

  constexpr item(const id<Dimensions>& point, const range<Dimensions>& extent,
                 const id<Dimensions>& offset = {}) noexcept
      : id_(point), range_(extent), offset_(offset) {}

  // @clause{by-value-copy}
  id<Dimensions> id_;
  range<Dimensions> range_;
  id<Dimensions> offset_;
};

} // namespace sycl
