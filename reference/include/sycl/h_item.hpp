#pragma once

#include <sycl/item.hpp>

#include <cstddef>

namespace sycl {

/// Deprecated: one iteration of `group::parallel_for_work_item`.
/// @clause{h-item-ids} @clause{h-item-logical-range}
/// @clause{h-item-shorthands}
template <int Dimensions>
class h_item {
  using item_type = item<Dimensions, false>;

public:
  static constexpr int dimensions = Dimensions;

  // @clause{item-not-constructible}
  h_item() = delete;

  item_type get_global() const noexcept { return global_; }
  // @clause{h-item-ids}
  item_type get_local() const noexcept { return logical_; }
  item_type get_logical_local() const noexcept { return logical_; }
  item_type get_physical_local() const noexcept { return physical_; }

  // @clause{h-item-shorthands}
  range<Dimensions> get_global_range() const noexcept { return global_.get_range(); }
  std::size_t get_global_range(int d) const noexcept { return global_.get_range(d); }
  id<Dimensions> get_global_id() const noexcept { return global_.get_id(); }
  std::size_t get_global_id(int d) const noexcept { return global_[d]; }

  range<Dimensions> get_local_range() const noexcept { return logical_.get_range(); }
  std::size_t get_local_range(int d) const noexcept { return logical_.get_range(d); }
  id<Dimensions> get_local_id() const noexcept { return logical_.get_id(); }
  std::size_t get_local_id(int d) const noexcept { return logical_[d]; }

  range<Dimensions> get_logical_local_range() const noexcept { return logical_.get_range(); }
  std::size_t get_logical_local_range(int d) const noexcept { return logical_.get_range(d); }
  // @clause{h-item-shorthands}
  id<Dimensions> get_logical_local_id() const noexcept { return logical_.get_id(); }
  std::size_t get_logical_local_id(int d) const noexcept { return logical_[d]; }

  range<Dimensions> get_physical_local_range() const noexcept { return physical_.get_range(); }
  std::size_t get_physical_local_range(int d) const noexcept { return physical_.get_range(d); }
  id<Dimensions> get_physical_local_id() const noexcept { return physical_.get_id(); }
  std::size_t get_physical_local_id(int d) const noexcept { return physical_[d]; }

  friend bool operator==(const h_item&, const h_item&) = default;
  /// @clause{by-value-equality-friends}
  friend bool operator!=(const h_item&, const h_item&) = default;

private:
  friend detail::index_factory;

  h_item(const item_type& global, const item_type& logical, const item_type& physical) noexcept
      : global_(global), logical_(logical), physical_(physical) {}

  item_type global_, logical_, physical_;
};

} // namespace sycl
