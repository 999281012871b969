#pragma once

#include <sycl/access.hpp>
#include <sycl/detail/group/barrier.hpp>
#include <sycl/device_event.hpp>
#include <sycl/group.hpp>
#include <sycl/nd_range.hpp>
#include <sycl/sub_group.hpp>

#include <cstddef>

namespace sycl {

/// A work-item of an ND-range kernel.
/// @clause{nd-item-ids} @clause{nd-item-ranges} @clause{nd-range-offset}
/// @clause{nd-item-groups} @clause{group-legacy-members}
template <int Dimensions = 1>
class nd_item : public detail::work_group_copies<nd_item<Dimensions>> {
  using id_type = id<Dimensions>;
  using range_type = range<Dimensions>;

public:
  static constexpr int dimensions = Dimensions;

  // @clause{item-not-constructible}
  nd_item() = delete;

  /// The point in the whole index space, which includes the offset.
  /// @clause{nd-item-ids} @clause{nd-range-offset}
  id_type get_global_id() const noexcept { return position() + offset_; }
  std::size_t get_global_id(int dimension) const noexcept { return get_global_id()[dimension]; }
  /// The position in the global range, which the offset does not change.
  /// @clause{nd-range-offset}
  std::size_t get_global_linear_id() const noexcept {
    return detail::linear_index(position(), get_global_range());
  }

  id_type get_local_id() const noexcept { return group_.get_local_id(); }
  std::size_t get_local_id(int dimension) const noexcept { return group_.get_local_id(dimension); }
  std::size_t get_local_linear_id() const noexcept { return group_.get_local_linear_id(); }

  // @clause{nd-item-groups}
  group<Dimensions> get_group() const noexcept { return group_; }
  std::size_t get_group(int dimension) const noexcept { return group_[dimension]; }
  std::size_t get_group_linear_id() const noexcept { return group_.get_group_linear_id(); }
  sub_group get_sub_group() const noexcept { return detail::current_sub_group(); }

  range_type get_group_range() const noexcept { return group_.get_group_range(); }
  std::size_t get_group_range(int dimension) const noexcept { return get_group_range()[dimension]; }
  range_type get_local_range() const noexcept { return group_.get_local_range(); }
  std::size_t get_local_range(int dimension) const noexcept { return get_local_range()[dimension]; }
  // @clause{nd-item-ranges}
  range_type get_global_range() const noexcept { return get_group_range() * get_local_range(); }
  std::size_t get_global_range(int dimension) const noexcept {
    return get_global_range()[dimension];
  }
  // @clause{nd-item-ranges}
  nd_range<Dimensions> get_nd_range() const noexcept {
    return {get_global_range(), get_local_range(), offset_};
  }

  /// Deprecated.
  id_type get_offset() const noexcept { return offset_; }

  /// The SYCL 1.2.1 spelling of `group_barrier(get_group())`. It orders both kinds of memory.
  /// @clause{group-legacy-members}
  void barrier(access::fence_space = access::fence_space::global_and_local) const noexcept {
    detail::barrier<memory_scope::work_group>();
  }

  // @clause{by-value-equality}
  friend bool operator==(const nd_item& lhs, const nd_item& rhs) noexcept {
    return lhs.group_ == rhs.group_ && lhs.get_local_id() == rhs.get_local_id() &&
           lhs.offset_ == rhs.offset_;
  }
  /// @clause{by-value-equality-friends}
  friend bool operator!=(const nd_item&, const nd_item&) = default;

private:
  friend detail::index_factory;
  friend detail::work_group_copies<nd_item>;

  nd_item(const group<Dimensions>& work_group, const id_type& offset) noexcept
      : group_(work_group), offset_(offset) {}

  // @clause{nd-item-ids}
  id_type position() const noexcept {
    return group_.get_group_id() * id_type{get_local_range()} + get_local_id();
  }
  // @clause{async-copy}
  detail::work_share share() const noexcept {
    return {get_local_linear_id(), group_.get_local_linear_range()};
  }

  group<Dimensions> group_;
  id_type offset_;
};

} // namespace sycl
