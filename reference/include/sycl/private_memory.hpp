#pragma once

#include <sycl/group.hpp>
#include <sycl/h_item.hpp>

#include <cstddef>
#include <new>

namespace sycl {
namespace detail {
/// Device code cannot allocate, so `private_memory` has room for this many work-items.
inline constexpr std::size_t largest_hierarchical_group = 1024;
} // namespace detail

/// Deprecated: one `T` for each physical work-item of a hierarchical kernel's work-group.
/// @clause{private-memory}
/// @clause{private-memory-constructs}
template <class T, int Dimensions = 1>
class private_memory {
public:
  private_memory(const group<Dimensions>& owner) : count_(owner.get_local_linear_range()) {
    for (std::size_t i = 0; i < count_; ++i) ::new (static_cast<void*>(slots_ + i)) slot;
  }
  private_memory(const private_memory& other) : count_(other.count_) {
    for (std::size_t i = 0; i < count_; ++i)
      ::new (static_cast<void*>(slots_ + i)) slot(other.slots_[i]);
  }
  private_memory& operator=(const private_memory&) = delete;
  ~private_memory() {
    for (std::size_t i = 0; i < count_; ++i) slots_[i].~slot();
  }

  /// The object of the physical work-item that runs `iteration`.
  T& operator()(const h_item<Dimensions>& iteration) {
    return slots_[iteration.get_physical_local().get_linear_id()].value;
  }

private:
  struct slot {
    T value;
  };

  std::size_t count_;
  union {
    slot slots_[detail::largest_hierarchical_group];
  };
};

} // namespace sycl
