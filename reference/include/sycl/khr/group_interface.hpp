#pragma once

// sycl_khr_group_interface.

#include <sycl/detail/abi/check.hpp>
#include <sycl/group.hpp>
#include <sycl/sub_group.hpp>

#include <cstddef>
#include <cstdint>
#include <version>

#ifdef __cpp_lib_mdspan
#include <mdspan>
#include <utility>
#endif

namespace sycl {
namespace detail {

/// What the extension's groups have in common. With `<mdspan>`, that includes their extents, which
/// are `Derived::sizes()` or, for a single work-item, all one. @clause{khr-group-types}
template <class Derived, int Dimensions, class Size, memory_scope Scope>
class group_interface {
public:
  using id_type = id<Dimensions>;
  using linear_id_type = Size;
  using range_type = range<Dimensions>;
  using size_type = Size;
  static constexpr int dimensions = Dimensions;
  static constexpr memory_scope fence_scope = Scope;

#ifdef __cpp_lib_mdspan
private:
  template <std::size_t... D>
  static auto extents_for(std::index_sequence<D...>)
      -> std::extents<Size, (static_cast<void>(D),
                             Scope == memory_scope::work_item ? 1 : std::dynamic_extent)...>;

public:
  using extents_type = decltype(extents_for(std::make_index_sequence<Dimensions>{}));

  constexpr extents_type extents() const noexcept {
    if constexpr (Scope == memory_scope::work_item)
      return {};
    else
      return [this]<std::size_t... D>(std::index_sequence<D...>) {
        return extents_type{static_cast<Size>(static_cast<const Derived*>(this)->sizes()[D])...};
      }(std::make_index_sequence<Dimensions>{});
  }
  // @clause{khr-group-extent-in-bounds}
  constexpr Size extent(std::size_t r) const noexcept {
    REFSYCL_EXPECT(r < rank(), clause{"khr-group-extent-in-bounds"},
                   "a group has no such dimension");
    return extents().extent(r);
  }
  static constexpr std::size_t rank() noexcept { return extents_type::rank(); }
  static constexpr std::size_t rank_dynamic() noexcept { return extents_type::rank_dynamic(); }
  static constexpr std::size_t static_extent(std::size_t r) noexcept {
    return extents_type::static_extent(r);
  }
#endif
};

/// A work-group or sub-group of the extension, as a view of the core class `Core`.
/// @clause{khr-group-common} @clause{khr-group-values}
template <class Core>
class group_view : public group_interface<group_view<Core>, Core::dimensions,
                                          typename Core::linear_id_type, Core::fence_scope> {
  using count_type = typename Core::linear_id_type;

public:
  using core_type = Core;

  group_view(const Core& core) noexcept : core_(core) {}
  // @clause{khr-group-conversions}
  operator Core() const noexcept { return core_; }

  /// The group's index among its peers.
  /// @clause{khr-work-group} @clause{khr-sub-group}
  typename Core::id_type id() const noexcept { return core_.get_group_id(); }
  count_type linear_id() const noexcept { return core_.get_group_linear_id(); }
  /// The index space of the group and its peers.
  typename Core::range_type range() const noexcept { return core_.get_group_range(); }
  /// The number of work-items in the group.
  /// @clause{khr-work-group} @clause{khr-sub-group}
  count_type size() const noexcept { return core_.get_local_linear_range(); }

  // @clause{khr-group-values}
  friend bool operator==(const group_view& lhs, const group_view& rhs) noexcept {
    return lhs.core_ == rhs.core_;
  }

protected:
  Core core_;

private:
  friend typename group_view::group_interface;
  typename Core::range_type sizes() const noexcept { return core_.get_local_range(); }
};

template <class Group>
concept khr_group = requires { typename Group::core_type; };

} // namespace detail

namespace khr {

/// A work-group. @clause{khr-work-group} @clause{khr-group-conversions}
template <int Dimensions = 1>
class work_group : public detail::group_view<group<Dimensions>> {
public:
  work_group(const group<Dimensions>& g) noexcept : detail::group_view<group<Dimensions>>(g) {}
};

/// A sub-group. @clause{khr-sub-group} @clause{khr-group-conversions}
class sub_group : public detail::group_view<sycl::sub_group> {
public:
  sub_group(const sycl::sub_group& g) noexcept : group_view(g) {}

  /// The size that no sub-group of this kernel exceeds. @clause{khr-sub-group-max-size}
  size_type max_size() const noexcept {
    return static_cast<size_type>(core_.get_max_local_range()[0]);
  }
};

/// One work-item of a group, seen as a group of one. @clause{khr-member-item}
template <class ParentGroup>
class member_item
    : public detail::group_interface<member_item<ParentGroup>, ParentGroup::dimensions,
                                     typename ParentGroup::size_type, memory_scope::work_item> {
public:
  /// The work-item's index in its group.
  typename ParentGroup::id_type id() const noexcept { return parent_.get_local_id(); }
  typename ParentGroup::linear_id_type linear_id() const noexcept {
    return parent_.get_local_linear_id();
  }
  /// The index space of the group's work-items.
  typename ParentGroup::range_type range() const noexcept { return parent_.get_local_range(); }
  constexpr typename ParentGroup::size_type size() const noexcept { return 1; }

  // @clause{khr-group-values}
  friend bool operator==(const member_item& lhs, const member_item& rhs) noexcept {
    return lhs.parent_ == rhs.parent_ && lhs.id() == rhs.id();
  }

private:
  friend detail::index_factory;

  // @clause{khr-group-values}
  explicit member_item(const ParentGroup& parent) noexcept : parent_(parent) {}

  typename ParentGroup::core_type parent_;
};

/// The caller, as a member of `g`. @clause{khr-member-item}
template <detail::khr_group Group>
member_item<Group> get_member_item(const Group& g) noexcept {
  return detail::index_factory::make<member_item<Group>>(g);
}

/// Whether the caller is the group's first work-item. @clause{khr-leader-of}
template <detail::khr_group Group>
bool leader_of(const Group& g) noexcept {
  return get_member_item(g).linear_id() == 0;
}

/// A work-item leads itself. @clause{khr-leader-of}
template <class ParentGroup>
bool leader_of(const member_item<ParentGroup>& /*item*/) noexcept {
  return true;
}

} // namespace khr
} // namespace sycl
