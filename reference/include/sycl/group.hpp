#pragma once

#include <sycl/detail/abi/check.hpp>
#include <sycl/detail/launch/index_space.hpp>
#include <sycl/detail/launch/work_item_scope.hpp>
#include <sycl/device_event.hpp>
#include <sycl/h_item.hpp>
#include <sycl/memory_model.hpp>

#include <cstddef>

namespace sycl {

/// A work-group, as one of its work-items sees it. @clause{group-queries} @clause{group-leader}
template <int Dimensions = 1>
class group : public detail::work_group_copies<group<Dimensions>> {
public:
  // @clause{group-types}
  using id_type = id<Dimensions>;
  using range_type = range<Dimensions>;
  // @clause{group-types}
  using linear_id_type = std::size_t;
  static constexpr int dimensions = Dimensions;
  // @clause{group-types}
  static constexpr memory_scope fence_scope = memory_scope::work_group;

  // @clause{item-not-constructible}
  group() = delete;

  // @clause{group-queries}
  id_type get_group_id() const noexcept { return group_id_; }
  std::size_t get_group_id(int dimension) const noexcept { return group_id_[dimension]; }
  std::size_t operator[](int dimension) const noexcept { return group_id_[dimension]; }
  range_type get_group_range() const noexcept { return group_range_; }
  std::size_t get_group_range(int dimension) const noexcept { return group_range_[dimension]; }
  std::size_t get_group_linear_range() const noexcept { return group_range_.size(); }
  // @clause{group-queries}
  std::size_t get_group_linear_id() const noexcept {
    return detail::linear_index(group_id_, group_range_);
  }

  /// @clause{group-local-queries} @clause{hierarchical-local-id}
  id_type get_local_id() const noexcept {
    REFSYCL_EXPECT(!hierarchical_ || !detail::check::in_work_item_loop(),
                   clause{"hierarchical-local-id"},
                   "a group is asked for the local id inside parallel_for_work_item");
    return local_id_;
  }
  std::size_t get_local_id(int dimension) const noexcept { return get_local_id()[dimension]; }
  range_type get_local_range() const noexcept { return local_range_; }
  std::size_t get_local_range(int dimension) const noexcept { return local_range_[dimension]; }
  range_type get_max_local_range() const noexcept { return local_range_; }
  std::size_t get_local_linear_range() const noexcept { return local_range_.size(); }
  std::size_t get_local_linear_id() const noexcept {
    return detail::linear_index(get_local_id(), local_range_);
  }

  /// @name The spellings of SYCL 1.2.1
  /// @clause{group-legacy-members}
  /// @{
  id_type get_id() const noexcept { return group_id_; }
  std::size_t get_id(int dimension) const noexcept { return group_id_[dimension]; }
  std::size_t get_linear_id() const noexcept { return get_group_linear_id(); }
  range_type get_global_range() const noexcept { return group_range_ * local_range_; }
  std::size_t get_global_range(int dimension) const noexcept {
    return get_global_range()[dimension];
  }
  /// @}

  /// Whether the caller is the work-item with local id zero.
  /// @clause{group-leader}
  bool leader() const noexcept { return position() == 0; }

  /// Deprecated: calls `function` for each work-item of a hierarchical kernel's work-group.
  /// @clause{hierarchical-work-items} @clause{hierarchical-loop-needs-size}
  template <class Function>
  void parallel_for_work_item(const Function& function) const noexcept {
    REFSYCL_EXPECT(!detail::check::in_sizeless_launch(), clause{"hierarchical-loop-needs-size"},
                   "parallel_for_work_item has no range, and the launch gave no work-group size");
    iterate<false>(local_range_, function);
  }

  /// Deprecated: calls `function` for each point of a range of any size.
  /// @clause{h-item-logical-range}
  template <class Function>
  void parallel_for_work_item(range_type logical_range, const Function& function) const noexcept {
    iterate<true>(logical_range, function);
  }

  /// Whether both are the same work-group, whichever work-items they came from.
  /// @clause{group-equality} @clause{by-value-equality}
  friend bool operator==(const group& lhs, const group& rhs) noexcept {
    return lhs.group_id_ == rhs.group_id_ && lhs.group_range_ == rhs.group_range_ &&
           lhs.local_range_ == rhs.local_range_;
  }
  /// @clause{by-value-equality-friends}
  friend bool operator!=(const group&, const group&) = default;

private:
  friend detail::index_factory;
  friend detail::work_group_copies<group>;

  group(const id_type& group_id, const range_type& group_range, const id_type& local_id,
        const range_type& local_range, bool hierarchical = false) noexcept
      : group_id_(group_id), local_id_(local_id), group_range_(group_range),
        local_range_(local_range), hierarchical_(hierarchical) {}

  std::size_t position() const noexcept { return detail::linear_index(local_id_, local_range_); }
  // @clause{async-copy}
  detail::work_share share() const noexcept {
    return {position(), hierarchical_ ? 1 : get_local_linear_range()};
  }

  // @clause{h-item-ids}
  h_item<Dimensions> iteration(const id_type& logical, const range_type& logical_range,
                               const id_type& physical) const {
    using detail::index_factory;
    using item_type = item<Dimensions, false>;
    const id_type origin = group_id_ * id_type{local_range_};
    return index_factory::make<h_item<Dimensions>>(
        index_factory::make<item_type>(origin + physical, get_global_range()),
        index_factory::make<item_type>(logical, logical_range),
        index_factory::make<item_type>(physical, local_range_));
  }

  /// Unless the range `IsLogical`, it is the work-group's own.
  /// @clause{model-hierarchical} @clause{model-hierarchical-memory}
  template <bool IsLogical, class Function>
  void iterate(const range_type& logical_range, const Function& function) const {
#ifdef __SYCL_DEVICE_ONLY__
    detail::in_each_work_item([&] {
      const auto physical =
          detail::from_axes<id_type>([](int axis) { return __refsycl_local_id(axis); });
      const auto visit = [&](const id_type& logical) {
        function(iteration(logical, logical_range, physical));
      };
      if constexpr (IsLogical)
        detail::for_each_congruent(physical, logical_range, local_range_, visit);
      else
        visit(physical);
    });
#else
    REFSYCL_EXPECT(hierarchical_, clause{"hierarchical-loop-outside"},
                   "parallel_for_work_item is called in a kernel that is not hierarchical");
    REFSYCL_CHECK(hierarchical_barrier());
    // @clause{hierarchical-work-items} @clause{h-item-logical-range}
    detail::for_each_point(logical_range, 0, logical_range.size(), [&](const id_type& logical) {
      // @clause{hierarchical-local-id}
      REFSYCL_CHECK(next_logical_item());
      function(
          iteration(logical, logical_range, IsLogical ? logical % id_type{local_range_} : logical));
      return true;
    });
    REFSYCL_CHECK(hierarchical_barrier());
#endif
  }

  id_type group_id_, local_id_;
  range_type group_range_, local_range_;
  bool hierarchical_; // The leader alone runs, on behalf of all.
};

} // namespace sycl
