#pragma once

#include <sycl/id.hpp>
#include <sycl/range.hpp>

namespace sycl {

/// An index space that is divided into work-groups. @clause{nd-range-queries}
/// @clause{dimensions-default} @clause{by-value-special-members}
template <int Dimensions = 1>
class nd_range {
public:
  static constexpr int dimensions = Dimensions;

  /// Checks nothing: the sizes are judged when a kernel is launched. The offset is deprecated.
  constexpr nd_range(range<Dimensions> global_size, range<Dimensions> local_size,
                     id<Dimensions> offset = id<Dimensions>()) noexcept
      : global_(global_size), local_(local_size), offset_(offset) {}

  constexpr range<Dimensions> get_global_range() const noexcept { return global_; }
  constexpr range<Dimensions> get_local_range() const noexcept { return local_; }

  /// The number of work-groups in each dimension; zero where the local range is zero.
  constexpr range<Dimensions> get_group_range() const noexcept {
    range<Dimensions> groups;
    for (int d = 0; d < Dimensions; ++d)
      // @clause{nd-range-indivisible}
      if (local_[d] != 0) groups[d] = global_[d] / local_[d];
    return groups;
  }

  /// Deprecated.
  constexpr id<Dimensions> get_offset() const noexcept { return offset_; }

  friend constexpr bool operator==(const nd_range&, const nd_range&) = default;
  /// @clause{by-value-equality-friends}
  friend constexpr bool operator!=(const nd_range&, const nd_range&) = default;

private:
  range<Dimensions> global_, local_;
  id<Dimensions> offset_;
};

} // namespace sycl
