#pragma once

#include <sycl/detail/abi/device_intrinsics.hpp>
#include <sycl/detail/abi/host_work.hpp>
#include <sycl/id.hpp>
#include <sycl/memory_model.hpp>
#include <sycl/range.hpp>

#include <cstdint>

namespace sycl {

/// A sub-group, as one of its work-items sees it.
/// @clause{sub-group-ids} @clause{sub-group-size} @clause{group-leader}
/// @clause{sub-group-linear-queries} @clause{group-equality}
class sub_group {
public:
  using id_type = id<1>;
  using range_type = range<1>;
  // @clause{group-types}
  using linear_id_type = std::uint32_t;
  static constexpr int dimensions = 1;
  // @clause{group-types}
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  // @clause{item-not-constructible}
  sub_group() = delete;

  id<1> get_group_id() const noexcept { return group_id_; }
  id<1> get_local_id() const noexcept { return local_id_; }
  range<1> get_group_range() const noexcept { return group_count_; }
  range<1> get_local_range() const noexcept { return size_; }
  /// The size that no sub-group of this kernel exceeds.
  range<1> get_max_local_range() const noexcept { return max_size_; }

  // @clause{sub-group-linear-queries}
  std::uint32_t get_group_linear_id() const noexcept { return group_id_; }
  std::uint32_t get_local_linear_id() const noexcept { return local_id_; }
  std::uint32_t get_group_linear_range() const noexcept { return group_count_; }
  // @clause{sub-group-linear-queries}
  std::uint32_t get_local_linear_range() const noexcept { return size_; }

  /// Whether the caller is the work-item with local id zero.
  /// @clause{group-leader}
  bool leader() const noexcept { return local_id_ == 0; }

  /// Whether both are the same sub-group, whichever work-items they came from.
  /// @clause{by-value-equality}
  friend bool operator==(const sub_group& lhs, const sub_group& rhs) noexcept {
    return lhs.group_id_ == rhs.group_id_ && lhs.group_count_ == rhs.group_count_ &&
           lhs.size_ == rhs.size_ && lhs.max_size_ == rhs.max_size_;
  }
  /// @clause{by-value-equality-friends}
  friend bool operator!=(const sub_group&, const sub_group&) = default;

private:
  friend detail::index_factory;

  sub_group(std::uint32_t group_id, std::uint32_t group_count, std::uint32_t local_id,
            std::uint32_t size, std::uint32_t max_size) noexcept
      : group_id_(group_id), group_count_(group_count), local_id_(local_id), size_(size),
        max_size_(max_size) {}

  std::uint32_t group_id_, group_count_, local_id_, size_, max_size_;
};

namespace detail {

// @clause{model-sub-groups} @clause{model-sub-group-layout} @clause{nd-item-groups}
// @clause{sub-group-ids} @clause{sub-group-size} @clause{host-sub-groups}
inline sub_group current_sub_group() noexcept {
#ifdef __SYCL_DEVICE_ONLY__
  return index_factory::make<sub_group>(__refsycl_sub_group_id(), __refsycl_sub_group_count(),
                                        __refsycl_sub_group_local_id(), __refsycl_sub_group_size(),
                                        __refsycl_sub_group_max_size());
#else
  // A sub-group is a run of consecutive linear ids. The last takes what is left.
  const host_work& work = *host_current_work;
  const auto index = static_cast<std::uint32_t>(work.current);
  const std::uint32_t items = work.group_size;
  const std::uint32_t width = work.sub_group_size, lane = index % width;
  const std::uint32_t left = items - (index - lane);
  return index_factory::make<sub_group>(index / width, (items + width - 1) / width, lane,
                                        left < width ? left : width, width);
#endif
}

} // namespace detail
} // namespace sycl
