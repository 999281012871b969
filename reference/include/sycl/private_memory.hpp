#pragma once

#include <sycl/group.hpp>
#include <sycl/h_item.hpp>

#include <cstddef>
#include <new>
#include <type_traits>

namespace sycl {
namespace detail {
/// A kernel cannot allocate, so on the host `private_memory` has room for this many work-items.
inline constexpr std::size_t largest_hierarchical_group = 1024;
} // namespace detail

/// Deprecated: one `T` for each physical work-item of a hierarchical kernel's work-group.
/// @clause{private-memory}
/// @clause{private-memory-constructs}
template <class T, int Dimensions = 1>
class private_memory {
public:
  private_memory& operator=(const private_memory&) = delete;

#ifdef __SYCL_DEVICE_ONLY__
  private_memory(const group<Dimensions>& /*owner*/) {
    if constexpr (!std::is_trivially_default_constructible_v<slot>)
      detail::in_each_work_item([&] { ::new (static_cast<void*>(&own())) slot; });
  }
  private_memory(const private_memory& other) {
    detail::in_each_work_item([&] { ::new (static_cast<void*>(&own())) slot(other.own()); });
  }
  ~private_memory() {
    if constexpr (!std::is_trivially_destructible_v<slot>)
      detail::in_each_work_item([&] { own().~slot(); });
  }

  T& operator()(const h_item<Dimensions>& /*iteration*/) { return own().value; }
#else
  private_memory(const group<Dimensions>& owner) : count_(owner.get_local_linear_range()) {
    for (std::size_t i = 0; i < count_; ++i) ::new (static_cast<void*>(slots_ + i)) slot;
  }
  private_memory(const private_memory& other) : count_(other.count_) {
    for (std::size_t i = 0; i < count_; ++i)
      ::new (static_cast<void*>(slots_ + i)) slot(other.slots_[i]);
  }
  ~private_memory() {
    for (std::size_t i = 0; i < count_; ++i) slots_[i].~slot();
  }

  /// The object of the physical work-item that runs `iteration`. @clause{private-memory}
  T& operator()(const h_item<Dimensions>& iteration) {
    return slots_[iteration.get_physical_local().get_linear_id()].value;
  }
#endif

private:
  struct slot {
    T value;
  };

#ifdef __SYCL_DEVICE_ONLY__
  slot& own() const { return *reinterpret_cast<slot*>(__refsycl_private_block() + offset_); }

  // The object itself is shared, so it holds what is the same for all work-items.
  std::size_t offset_ = __refsycl_reserve_private(sizeof(slot), alignof(slot));
#else
  std::size_t count_;
  union {
    slot slots_[detail::largest_hierarchical_group];
  };
#endif
};

} // namespace sycl
